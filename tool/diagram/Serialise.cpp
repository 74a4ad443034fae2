// Writes a scene as JSON. All wording and geometry are left to the page.

#include "diagram/Scene.h"
#include <set>

namespace cudatidy::diagram {

namespace json = llvm::json;

namespace {

/// What every unknown is taken to be when two sizes are drawn to scale.
constexpr double SampleUnknown = 64;

StringRef spaceName(Space In) {
  static constexpr StringRef Names[] = {
      "unknown",         "host",   "pinned", "managed",
      "deviceOrManaged", "device", "symbol", "private"};
  return Names[size_t(In)];
}

class Writer {
public:
  explicit Writer(const Scene &S) : S(S), Mem(S.Mem), N(S.Mem.N) {}

  Diagram write() {
    json::Array Boxes, Steps;
    for (const Box &B : S.Boxes)
      Boxes.push_back(box(B));
    Shown.resize(S.Boxes.size(), nullptr);
    Existed.resize(S.Boxes.size());
    for (const Moment *M : S.Steps)
      Steps.push_back(step(*M));
    llvm::raw_string_ostream(Result.Json) << json::Value(
        json::Object{{"boxes", std::move(Boxes)}, {"steps", std::move(Steps)}});
    return std::move(Result);
  }

private:
  /// Leaves out what is null, false or empty.
  static json::Value
  compact(std::initializer_list<std::pair<StringRef, json::Value>> Fields,
          json::Object Into = {}) {
    for (const auto &[Key, V] : Fields)
      if (!V.getAsNull() && V.getAsBoolean() != false && V.getAsString() != "")
        Into[Key] = V;
    return Into;
  }

  json::Value place(Place Where) {
    if (!Where)
      return nullptr;
    Location At = Where.location();
    size_t Index = llvm::find(Result.Places, At) - Result.Places.begin();
    if (Index == Result.Places.size())
      Result.Places.push_back(At);
    return Index;
  }

  json::Value box(const Box &B) {
    const Object &O = Mem[B.Id];
    std::optional<int64_t> Bytes = N.value(B.Size);
    StringRef Element = B.Form.Element.name();
    json::Array Rows;
    for (const Row &R : B.Rows)
      Rows.push_back(compact({{"label", R.Label},
                              {"offset", R.Varies ? json::Value(nullptr)
                                                  : json::Value(R.Offset)}}));
    bool InFunction =
        O.isVariable() && O.Origin.Stack && O.Origin.Stack->Callee != "main";
    return compact(
        {{"kind", O.Kind == Object::Literal     ? "literal"
                  : O.Kind == Object::Parameter ? "parameter"
                  : O.isVariable()              ? "variable"
                                                : "allocation"},
         {"name",
          label(O.Kind == Object::Literal ? O.Origin.Where.text() : O.Name)},
         {"function", InFunction ? label(O.Origin.Stack->Callee) : ""},
         {"space", spaceName(Mem.space(S.Fault.After, B.Id))},
         {"element", Element == "void" ? "" : label(Element)},
         {"unit", B.Form.Element.size()},
         {"array", B.Form.IsArray},
         {"bytes", Bytes},
         {"size", label(O.SizeArgument.text())},
         {"by", O.By.starts_with("container") ? "" : label(O.By)},
         {"at", O.isVariable() ? nullptr : place(visiblePlace(O.Origin))},
         {"many", O.Many},
         {"pitched", O.Pitch != Num::Unknown},
         {"width", N.value(O.Width)},
         {"rows", std::move(Rows)}});
  }

  /// A number with a value for each unknown, which are added to a set.
  double sample(Num X, std::set<Num> &Unknowns) const {
    Numbers::Polynomial P = N.expand(X);
    auto Sum = double(P.Constant);
    for (Numbers::Term T : P.Terms) {
      auto Product = double(T.Coefficient);
      for (Num Factor : N.factors(T.Product)) {
        Unknowns.insert(Factor);
        Product *= SampleUnknown;
      }
      Sum += Product;
    }
    return Sum;
  }

  /// Part / Whole, if they are made of the same unknowns.
  json::Value share(Num Part, Num Whole) const {
    if (Part == Num::Zero)
      return 0;
    if (Part == Num::Unknown || Whole == Num::Unknown)
      return nullptr;
    std::set<Num> Above, Below;
    double Some = sample(Part, Above), All = sample(Whole, Below);
    bool Tiny = Above.empty() && Some <= 16;
    if (All <= 0 || (Above != Below && !Tiny))
      return nullptr;
    return std::clamp(Some / All, -1e6, 1e6);
  }

  json::Object value(Value V, const Row &Slot) const {
    auto Is = [&](StringRef Kind) {
      json::Object Described{{"is", Kind}};
      if (S.isBlamed(V))
        Described["blamed"] = true;
      return Described;
    };
    if (V.Kind == Value::VirtualTable || V.Kind == Value::Function)
      return Is(V.has(Value::DeviceView) ? "device-code" : "host-code");
    if (Slot.IsPointer && V.object() == ObjectId::Uninitialised)
      return Is("unset");
    if (Slot.IsPointer &&
        (V.object() == ObjectId::Null || V.number() == Num::Zero))
      return Is("null");
    if (std::optional<int64_t> Number = N.value(V.number());
        Number && Slot.Type.is(ir::Type::Integer))
      return json::Object{{"is", "number"}, {"number", *Number}};
    if (!V.points())
      return Is("unknown");
    json::Object Pointer{{"is", "pointer"},
                         {"space", spaceName(Mem[V.object()].In)}};
    if (std::optional<size_t> Index = S.boxOf(V)) {
      const Box &B = S.Boxes[*Index];
      Pointer["box"] = *Index;
      if (V.Number != Num::Zero)
        Pointer["inside"] = true;
      std::string Label = B.Form.rowAt(N, V.Number).Label;
      for (auto [Position, R] : llvm::enumerate(B.Rows))
        if (R.Label == Label)
          Pointer["row"] = Position;
    }
    return Pointer;
  }

  json::Value operand(const Operand &O) const {
    static constexpr StringRef Sides[] = {"", "host", "device", "symbol"};
    std::optional<size_t> Index = S.boxOf(O.V);
    Num Size = Index ? S.Boxes[*Index].Size : Num::Unknown;
    return compact({{"role", O.Role},
                    {"text", O.Text},
                    {"faulty", O.Faulty},
                    {"stated", Sides[size_t(O.Stated)]},
                    {"offset", Index ? N.value(O.V.Number) : std::nullopt},
                    {"start", Index ? share(O.V.Number, Size) : nullptr},
                    {"length", share(O.Bytes, Size)}},
                   value(O.V, {.IsPointer = true}));
  }

  /// Null for an object that does not exist yet.
  json::Value contents(size_t Index, const Moment &M) {
    const Box &B = S.Boxes[Index];
    const Object &O = Mem[B.Id];
    const Contents *In = M.After.Objects.find(B.Id);
    bool IsFault = &M == &S.Fault;
    if (!In && !IsFault && O.Birth >= M.When && O.Kind != Object::Symbolic)
      return nullptr;
    bool Gone = !In && Existed[Index] && O.isVariable();
    Existed[Index] = Existed[Index] || In;
    json::Array Values;
    for (const Row &R : B.Rows)
      Values.push_back(value(Gone ? Value() : held(B, In, R), R));
    const Death *End = Mem.death(M.After, B.Id);
    return compact(
        {{"values", std::move(Values)},
         {"gone", Gone},
         {"freedBy", !End                               ? ""
                     : End->By.starts_with("container") ? "its container"
                                                        : label(End->By)},
         {"freedAt", End ? place(visiblePlace(End->At)) : nullptr}});
  }

  /// A pointer that came from outside is known only by having been read.
  Value held(const Box &B, const Contents *In, const Row &R) const {
    Value V = In ? B.Form.valueIn(N, *In, R) : Mem[B.Id].Initial;
    if (V.Kind == Value::Unknown || !In)
      for (const Box &Target : S.Boxes)
        if (const Object &O = Mem[Target.Id];
            O.Kind == Object::Symbolic && O.Source.object() == B.Id &&
            B.Form.rowAt(N, O.Source.Number).Label == R.Label)
          return Value::pointer(Target.Id);
    return V;
  }

  json::Value step(const Moment &M) {
    json::Object Step, Changes;
    for (const auto &[Key, Fact] : M.Facts)
      Step[Key] = Fact;
    json::Array Operands;
    for (const Operand &O : M.Operands)
      if (O.Role != "argument" || O.Faulty || S.boxOf(O.V))
        Operands.push_back(operand(O));
    for (auto [Index, Before] : llvm::enumerate(Shown))
      if (json::Value Now = contents(Index, M); Now != Before)
        Changes[std::to_string(Index)] = Before = std::move(Now);
    return compact({{"kind", M.Kind},
                    {"at", place(M.Where)},
                    {"operands", std::move(Operands)},
                    {"changes", std::move(Changes)}},
                   std::move(Step));
  }

  const Scene &S;
  const Memory &Mem;
  const Numbers &N;
  Diagram Result;
  /// For each box, what the steps so far have said of it.
  std::vector<json::Value> Shown;
  std::vector<bool> Existed;
};

} // namespace

Diagram serialise(const Scene &S) { return Writer(S).write(); }

} // namespace cudatidy::diagram
