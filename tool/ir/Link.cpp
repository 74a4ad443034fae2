#include "ir/Link.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/IntEqClasses.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"
#include <map>

namespace cudatidy::ir {

using llvm::StringRef;

unsigned nearness(const Unit &A, const Unit &B) {
  StringRef First = A.Files[0], Second = B.Files[0];
  size_t Common = llvm::mismatch(First, Second).first - First.begin();
  return First.take_front(Common).count('/');
}

namespace {

struct Symbols {
  bool HasMain = false;
  std::vector<StringRef> Defined, Needed;
  std::vector<StringRef> Exclusive; ///< What no other unit may define too.
  std::vector<StringRef> Records;   ///< The user's own, that hold pointers.
};

class Linker {
public:
  Linker(llvm::ArrayRef<const Unit *> Units, MayUse Allowed)
      : Units(Units), Allowed(Allowed), Tables(Units.size()) {
    for (unsigned I = 0; I < Units.size(); ++I)
      collect(I);
  }

  std::vector<Program> run() {
    std::vector<Program> Programs;
    std::vector<bool> Taken(Units.size());
    auto Add = [&](llvm::ArrayRef<unsigned> Members) {
      Program &P = Programs.emplace_back();
      for (unsigned Member : Members) {
        P.Units.push_back(Units[Member]);
        P.Owned.push_back(!Taken[Member]);
        Taken[Member] = true;
      }
    };
    for (unsigned I = 0; I < Units.size(); ++I)
      if (Tables[I].HasMain)
        Add(closure({I}));

    for (const Library &L : libraries(Taken))
      Add(closure(L.Members));
    return Programs;
  }

private:
  struct Library {
    std::vector<unsigned> Members;
    llvm::StringSet<> Exclusive;
  };

  /// The units that no main needs, in groups that refer to each other.
  std::map<unsigned, std::vector<unsigned>>
  components(const std::vector<bool> &Taken) const {
    llvm::IntEqClasses Groups(Units.size());
    for (unsigned I = 0; I < Units.size(); ++I)
      if (!Taken[I])
        for (StringRef Name : Tables[I].Needed)
          if (auto Found = resolve(Name, I, I); Found && !Taken[*Found])
            Groups.join(I, *Found);
    std::map<unsigned, std::vector<unsigned>> Components;
    for (unsigned I = 0; I < Units.size(); ++I)
      if (!Taken[I])
        Components[Groups.findLeader(I)].push_back(I);
    return Components;
  }

  /// Components that use one record or one function of the project are a
  /// library, unless they could not be linked together.
  std::vector<Library> libraries(const std::vector<bool> &Taken) const {
    std::vector<Library> All;
    llvm::StringMap<size_t> LastUser;
    for (const auto &[Leader, Members] : components(Taken)) {
      std::vector<StringRef> Shared, Exclusive;
      for (unsigned Member : Members) {
        llvm::append_range(Shared, Tables[Member].Records);
        llvm::append_range(Shared, Tables[Member].Needed);
        llvm::append_range(Exclusive, Tables[Member].Exclusive);
      }
      size_t Home = All.size();
      llvm::SmallDenseSet<size_t> Tried;
      for (StringRef Name : Shared) {
        auto Found = LastUser.find(Name);
        if (Found == LastUser.end() || !Tried.insert(Found->second).second)
          continue;
        const Library &L = All[Found->second];
        if (isOneProject(*Units[Leader], *Units[L.Members.back()]) &&
            llvm::none_of(Exclusive, [&](StringRef Own) {
              return L.Exclusive.contains(Own);
            })) {
          Home = Found->second;
          break;
        }
      }
      All.resize(std::max(All.size(), Home + 1));
      llvm::append_range(All[Home].Members, Members);
      All[Home].Exclusive.insert_range(Exclusive);
      for (StringRef Name : Shared)
        LastUser[Name] = Home;
    }
    return All;
  }

  bool isOneProject(const Unit &A, const Unit &B) const {
    return !Allowed || Allowed(A, B) || Allowed(B, A);
  }

  void collect(unsigned Index) {
    const Unit &U = *Units[Index];
    Symbols &Table = Tables[Index];
    auto Note = [&](StringId Symbol, bool Defined) {
      if (Symbol != StringId::None)
        (Defined ? Table.Defined : Table.Needed).push_back(U[Symbol]);
    };
    for (const Function &F : U.Functions) {
      bool Defined = F.has(Function::Defined);
      Table.HasMain |= Defined && F.has(Function::Main);
      Note(F.Symbol, Defined);
      if (Defined && !F.has(Function::Shared) && F.Symbol != StringId::None)
        Table.Exclusive.push_back(U[F.Symbol]);
    }
    for (const Global &G : U.Globals)
      Note(G.Symbol, G.Defined);
    for (const Type &T : U.Types)
      if (T.Kind == Type::Record && T.HoldsPointers && !T.InLibrary &&
          !U[T.Name].contains('('))
        Table.Records.push_back(U[T.Name]);
    if (!Table.HasMain)
      for (StringRef Name : Table.Defined)
        Definitions[Name].push_back(Index);
  }

  /// The nearest definition. Between two that are equally near there is no
  /// telling, unless they are copies of one inline function.
  std::optional<unsigned> resolve(StringRef Name, unsigned From,
                                  unsigned Root) const {
    auto Found = Definitions.find(Name);
    if (Found == Definitions.end())
      return std::nullopt;
    // Units are sorted by path, so the nearest stand next to the root.
    llvm::ArrayRef<unsigned> All = Found->second;
    size_t Middle = llvm::lower_bound(All, Root) - All.begin();
    size_t First = Middle - std::min<size_t>(Middle, 16);
    std::optional<unsigned> Best;
    std::pair<unsigned, bool> BestScore;
    bool Tied = false;
    for (unsigned Candidate : All.drop_front(First).take_front(32)) {
      const Unit &To = *Units[Candidate];
      std::pair Score(nearness(*Units[Root], To),
                      llvm::sys::path::parent_path(To.Files[0]) ==
                          llvm::sys::path::parent_path(Units[Root]->Files[0]));
      if ((Best && Score < BestScore) ||
          (Allowed && !Allowed(*Units[From], To)))
        continue;
      Tied = Best && Score == BestScore;
      Best = Tied ? Best : Candidate;
      BestScore = Score;
    }
    if (Tied && llvm::is_contained(Tables[*Best].Exclusive, Name))
      return std::nullopt;
    return Best;
  }

  std::vector<unsigned> closure(llvm::ArrayRef<unsigned> Start) const {
    llvm::SetVector<unsigned, std::vector<unsigned>> Members;
    llvm::StringSet<> Settled;
    auto Add = [&](unsigned Member) {
      if (Members.insert(Member))
        Settled.insert_range(Tables[Member].Defined);
    };
    llvm::for_each(Start, Add);
    for (size_t I = 0; I < Members.size(); ++I)
      for (StringRef Name : Tables[Members[I]].Needed)
        if (Settled.insert(Name).second)
          if (auto Found = resolve(Name, Members[I], Start[0]))
            Add(*Found);
    return Members.takeVector();
  }

  llvm::ArrayRef<const Unit *> Units;
  MayUse Allowed;
  std::vector<Symbols> Tables;
  llvm::StringMap<std::vector<unsigned>> Definitions;
};

} // namespace

std::vector<Program> link(llvm::ArrayRef<const Unit *> Units, MayUse Allowed) {
  return Linker(Units, Allowed).run();
}

} // namespace cudatidy::ir
