#include "project/References.h"
#include "project/Paths.h"
#include "llvm/ADT/SetVector.h"

using namespace llvm;

namespace cudatidy::project {

/// A name that more files than this define says nothing of which is meant.
static constexpr size_t MaxCandidates = 64;
/// A header that more files than this include does not make them one library.
static constexpr size_t MaxSharers = 256;

References::References(Sources &All, SourceList Members)
    : All(All), Pool(std::move(Members)) {
  sort(Pool, [](auto *A, auto *B) { return A->Path < B->Path; });
  for (const Source *S : Pool)
    for (StringRef Header : S->Included.Headers)
      Includers[Header].push_back(S);
  for (const Source *S : Pool) {
    // What a library includes, the library defines. What a program includes is
    // to be had only from the included file itself.
    if (!isSource(fileType(S->Path)) ||
        any_of(includers(S->Path), [](auto *I) { return !I->own().HasMain; }))
      continue;
    auto Define = [&](const Outline &O) {
      auto Add = [&](Name N) {
        if (SourceList &List = Definers[N]; List.empty() || List.back() != S)
          List.push_back(S);
      };
      for_each(O.Defined, Add);
      for (auto [Owner, Function] : O.Qualified)
        if (any_of(S->Outlines, [&](const Outline *Any) {
              return Any->Namespaces.contains(Owner);
            }))
          Add(Function);
    };
    Define(S->own());
    for (auto [Header, O] : zip(S->Included.Headers, drop_begin(S->Outlines)))
      if (!S->own().HasMain &&
          (isSource(fileType(Header)) || includers(Header).size() == 1))
        Define(*O);
  }
}

bool References::isFragment(const Source &S) {
  // A test may include a whole program and hide its main.
  return any_of(includers(S.Path), [&](const Source *Includer) {
    return !S.own().HasMain || !Includer->own().HasMain;
  });
}

bool References::resolve(const Source &S, Name N, StringRef Top,
                         SourceList &Into) {
  auto Found = Definers.find(N);
  if (Found == Definers.end())
    return false;
  ArrayRef<const Source *> List = Found->second;
  size_t Before = Into.size();
  for (StringRef Up = parent(S.Path);
       isWithin(Up, Top) && Into.size() == Before; Up = parent(Up)) {
    std::string Prefix = child(Up, "");
    auto First =
        partition_point(List, [&](auto *D) { return D->Path < Prefix; });
    auto Last = std::partition_point(First, List.end(), [&](auto *D) {
      return D->Path.starts_with(Prefix);
    });
    if (size_t(Last - First) > MaxCandidates)
      return true;
    std::copy_if(First, Last, std::back_inserter(Into), [&](const Source *D) {
      return D != &S && !(S.own().HasMain && D->own().HasMain) &&
             All.mayUse(S, *D);
    });
  }
  // Of several, those that include its declaration are the ones that are meant.
  auto IsStranger = [&](const Source *D) {
    return none_of(zip(S.Included.Headers, drop_begin(S.Outlines)),
                   [&](auto H) {
                     auto [Header, O] = H;
                     return O->Declared.contains(N) &&
                            is_contained(D->Included.Headers, Header);
                   });
  };
  if (auto New = drop_begin(Into, Before);
      Into.size() > Before + 1 && !all_of(New, IsStranger))
    Into.erase(remove_if(New, IsStranger), Into.end());
  return Into.size() > Before;
}

/// A definition that a macro writes has no name to find. If few files include
/// the header that declares it, it is likely to be in one of them.
void References::guess(const Source &S, Name N, SourceList &Into) {
  constexpr size_t Few = 4;
  for (auto [Header, O] : zip(S.Included.Headers, drop_begin(S.Outlines)))
    if ((O->Declared.contains(N) || O->Classes.contains(N)) &&
        includers(Header).size() <= Few)
      copy_if(includers(Header), std::back_inserter(Into),
              [&](const Source *D) {
                return D != &S && !D->own().HasMain &&
                       isSource(fileType(D->Path)) && !isFragment(*D);
              });
}

const References::Node &References::node(const Source &S) {
  auto [Slot, New] = Nodes.try_emplace(&S);
  Node &N = Slot->second;
  if (!New)
    return N;
  for (Name Wanted : All.wants(S))
    if (!resolve(S, Wanted, "/", N.Callees) &&
        none_of(S.Outlines,
                [&](auto *O) { return O->Defined.contains(Wanted); })) {
      N.Resolved &= !S.own().Used.contains(Wanted);
      guess(S, Wanted, N.Callees);
    }
  // C needs no prototypes.
  if (fileType(S.Path) == FileType::C)
    for (Name Used : S.own().Used)
      if (!S.own().Defined.contains(Used) && !S.own().Introduced.contains(Used))
        resolve(S, Used, parent(S.Path), N.Callees);
  auto Key = [&](const Source *D) {
    return std::pair(-int64_t(commonFolder(S.Path, D->Path).size()), D->Path);
  };
  sort(N.Callees);
  N.Callees.erase(unique(N.Callees), N.Callees.end());
  sort(N.Callees, [&](auto *A, auto *B) { return Key(A) < Key(B); });
  return N;
}

const SourceList &References::callers(const Source &S) {
  if (!std::exchange(HasCallers, true))
    for (const Source *Caller : Pool) {
      if (isFragment(*Caller))
        append_range(Callers[Caller], includers(Caller->Path));
      else
        for (const Source *Callee : callees(*Caller))
          Callers[Callee].push_back(Caller);
    }
  return Callers[&S];
}

SourceList References::sharers(const Source &S) {
  SetVector<const Source *, SourceList> Found;
  for (auto [Header, O] : zip(S.Included.Headers, drop_begin(S.Outlines))) {
    if (includers(Header).size() > MaxSharers)
      continue;
    SmallVector<Name> Slots;
    copy_if(O->Slots, std::back_inserter(Slots),
            [&](Name N) { return S.own().Used.contains(N); });
    for (const Source *Other : includers(Header))
      if (any_of(Slots,
                 [&](Name N) { return Other->own().Used.contains(N); }) &&
          isSource(fileType(Other->Path)) && !isReached(*Other) &&
          !isFragment(*Other) && All.mayUse(S, *Other))
        Found.insert(Other);
  }
  return Found.takeVector();
}

bool References::isReached(const Source &S) {
  if (S.own().HasMain)
    return true;
  if (!Reached) {
    SetVector<const Source *> Work;
    for (const Source *Member : Pool)
      if (Member->own().HasMain)
        Work.insert(Member);
    for (size_t I = 0; I < Work.size(); ++I)
      Work.insert_range(callees(*Work[I]));
    Reached.emplace(Work.begin(), Work.end());
  }
  return Reached->contains(&S) || any_of(includers(S.Path), [&](auto *Outer) {
           return Reached->contains(Outer);
         });
}

} // namespace cudatidy::project
