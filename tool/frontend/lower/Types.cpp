// The table of types: their layout, and which library class each one is.

#include "frontend/lower/UnitBuilder.h"
#include "clang/AST/RecordLayout.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang;

namespace cudatidy::lowering {

QualType typeArgument(QualType Specialisation, unsigned Index) {
  const auto *Class = dyn_cast_or_null<ClassTemplateSpecializationDecl>(
      Specialisation.isNull() ? nullptr : Specialisation->getAsCXXRecordDecl());
  if (!Class)
    return {};
  ArrayRef<TemplateArgument> Arguments = Class->getTemplateArgs().asArray();
  if (Arguments.size() == 1 && Arguments[0].getKind() == TemplateArgument::Pack)
    Arguments = Arguments[0].pack_elements();
  return Index < Arguments.size() &&
                 Arguments[Index].getKind() == TemplateArgument::Type
             ? Arguments[Index].getAsType()
             : QualType();
}

static Library classify(const CXXRecordDecl *Class) {
  std::string Qualified = qualifiedName(Class);
  StringRef Name = Qualified;
  Name.consume_front("cuda::");
  return llvm::StringSwitch<Library>(Name)
      .Cases({"std::vector", "thrust::host_vector", "thrust::device_vector",
              "thrust::detail::vector_base"},
             Library::Vector)
      .Case("std::basic_string", Library::String)
      .Cases({"std::span", "std::initializer_list"}, Library::Span)
      .Case("std::array", Library::Array)
      .Cases({"std::pair", "thrust::pair", "std::tuple"}, Library::Tuple)
      .Case("std::unique_ptr", Library::UniquePointer)
      .Case("std::shared_ptr", Library::SharedPointer)
      .Case("std::function", Library::Function)
      .Cases({"__gnu_cxx::__normal_iterator", "std::__wrap_iter",
              "thrust::detail::normal_iterator"},
             Library::Iterator)
      .Case("thrust::device_ptr", Library::DevicePointer)
      .Case("thrust::device_reference", Library::DeviceReference)
      .Case("dim3", Library::Dim3)
      .Default(Library::None);
}

Library UnitBuilder::library(QualType T) {
  const CXXRecordDecl *Class = T.isNull() ? nullptr : T->getAsCXXRecordDecl();
  if (!Class)
    return Library::None;
  if (auto Known = Libraries.find(Class); Known != Libraries.end())
    return Known->second;
  Library Kind = isSystem(Class) && !Class->isInvalidDecl() ? classify(Class)
                                                            : Library::None;
  QualType First = typeArgument(T, 0);
  if (First.isNull())
    Kind = Kind == Library::Dim3 ? Kind : Library::None;
  else if (Kind == Library::Iterator && !First->isPointerType())
    Kind = library(First);
  else if (Kind == Library::Vector && First->isBooleanType() &&
           Class->isInStdNamespace())
    Kind = Library::None;
  return Libraries[Class] = Kind;
}

static bool hasLayout(const RecordDecl *R) {
  return R->isCompleteDefinition() && !R->isInvalidDecl() &&
         !R->isDependentType();
}

// A record that did not parse gets a layout of ours, in which the fields that
// did parse can still be told apart.
int64_t UnitBuilder::offsetOf(const FieldDecl *F) {
  if (hasLayout(F->getParent()))
    return int64_t(Ctx.getFieldOffset(F) / 8);
  int64_t Offset = 0;
  for (const FieldDecl *Earlier : F->getParent()->fields()) {
    if (Earlier == F)
      break;
    Offset += Earlier->isInvalidDecl()
                  ? 8
                  : int64_t(llvm::alignTo(sizeOf(Earlier->getType()), 8));
  }
  return Offset;
}

std::optional<int64_t> UnitBuilder::offsetOf(const CXXRecordDecl *Derived,
                                             const CXXBaseSpecifier &Base) {
  const CXXRecordDecl *Class = Base.getType()->getAsCXXRecordDecl();
  if (!Derived || !Class || Base.isVirtual() || !hasLayout(Derived))
    return std::nullopt;
  return Ctx.getASTRecordLayout(Derived)
      .getBaseClassOffset(Class)
      .getQuantity();
}

int64_t UnitBuilder::sizeOf(QualType T) {
  if (T->isReferenceType() || T->isPointerType())
    return 8;
  if (T->isIncompleteType() || T->isDependentType() || T->isFunctionType() ||
      T->isUndeducedType() || T->isPlaceholderType() || T->containsErrors() ||
      !T->isConstantSizeType())
    return 0;
  if (const ConstantArrayType *Array = Ctx.getAsConstantArrayType(T))
    return sizeOf(Array->getElementType()) * int64_t(Array->getZExtSize());
  const RecordDecl *R = T->getAsRecordDecl();
  if (!R || hasLayout(R))
    return Ctx.getTypeSizeInChars(T).getQuantity();
  const FieldDecl *Last = nullptr;
  for (const FieldDecl *F : R->fields())
    Last = F->isInvalidDecl() ? Last : F;
  return Last ? offsetOf(Last) + sizeOf(Last->getType()) : 0;
}

void UnitBuilder::describeRecord(const RecordDecl *R, int64_t Offset,
                                 ir::TypeId Owner,
                                 std::vector<ir::Field> &Fields) {
  const auto *Class = dyn_cast<CXXRecordDecl>(R);
  if (Class && Class->hasDefinition())
    for (const CXXBaseSpecifier &Base : Class->bases())
      if (std::optional<int64_t> At = offsetOf(Class, Base))
        describeRecord(Base.getType()->getAsRecordDecl(), Offset + *At, Owner,
                       Fields);
  for (const FieldDecl *F : R->fields())
    if (!F->isInvalidDecl())
      Fields.push_back({string(F->getName()), Owner, type(F->getType()),
                        uint32_t(Offset + offsetOf(F))});
  if (Class && Class->isLambda())
    for (auto [Capture, Field] : llvm::zip(Class->captures(), Fields))
      if (Capture.capturesVariable() || Capture.capturesThis())
        Field.Name = string(Capture.capturesThis()
                                ? "this"
                                : Capture.getCapturedVar()->getName());
}

ir::TypeId UnitBuilder::type(QualType T) {
  if (T.isNull())
    return ir::TypeId::None;
  T = T.getCanonicalType().getUnqualifiedType();
  auto [Entry, New] =
      Types.try_emplace(T.getTypePtr(), ir::TypeId(U.Types.size()));
  ir::TypeId Id = Entry->second;
  if (!New)
    return Id;
  U.Types.emplace_back();

  ir::Type Result;
  Result.Name = string(T.getAsString(Policy));
  Result.Size = sizeOf(T);
  if (T->isPointerType() || T->isReferenceType()) {
    Result.Kind = ir::Type::Pointer;
    Result.HoldsPointers = true;
    // The pointee may have a field of this very type.
    U.Types[uint32_t(Id)] = Result;
    Result.Element = type(T->getPointeeType());
  } else if (const ArrayType *Array = Ctx.getAsArrayType(T)) {
    Result.Kind = ir::Type::Array;
    Result.Element = type(Array->getElementType());
    Result.HoldsPointers = U[Result.Element].HoldsPointers;
  } else if (const RecordDecl *R = T->getAsRecordDecl()) {
    const auto *Class = dyn_cast<CXXRecordDecl>(R);
    Library Kind = library(T);
    Result.Kind = ir::Type::Record;
    if (Kind == Library::Vector || Kind == Library::String) {
      Result.Kind = ir::Type::Container;
      Result.Element = type(typeArgument(T, 0));
    }
    Result.InLibrary = isSystem(R);
    bool Defined = Class && Class->hasDefinition();
    bool Opaque = Defined && isSystem(R) && !Class->isAggregate() &&
                  !Class->isTriviallyCopyable();
    std::vector<ir::Field> Fields;
    if (!Opaque)
      describeRecord(R, 0, Id, Fields);
    Result.Fields = {uint32_t(U.Fields.size()), uint32_t(Fields.size())};
    llvm::append_range(U.Fields, Fields);
    Result.HoldsPointers =
        Opaque || (Defined && Class->isDynamicClass()) ||
        llvm::any_of(Fields, [&](auto &F) { return U[F.Type].HoldsPointers; });
  } else if (T->isRealFloatingType()) {
    Result.Kind = ir::Type::Float;
  } else if (!T->isVoidType() && !T->isFunctionType()) {
    Result.Kind = Result.Size == 1 ? ir::Type::Byte : ir::Type::Integer;
  }
  U.Types[uint32_t(Id)] = Result;
  return Id;
}

ir::FieldId UnitBuilder::field(const FieldDecl *F) {
  ir::Slice Fields = U[type(Ctx.getCanonicalTagType(F->getParent()))].Fields;
  ir::StringId Name = string(F->getName());
  for (uint32_t I = Fields.Size; I-- > 0;)
    if (U.Fields[Fields.Begin + I].Name == Name)
      return ir::FieldId(Fields.Begin + I);
  return ir::FieldId::None;
}

} // namespace cudatidy::lowering
