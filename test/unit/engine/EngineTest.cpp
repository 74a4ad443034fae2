#include "engine/Engine.h"
#include "../ir/HandBuilt.h"
#include "checks/Checks.h"
#include "engine/Context.h"
#include "gtest/gtest.h"

using namespace cudatidy;
using namespace cudatidy::ir;

namespace {

/// The unit of `void f() { float *p; ... }`, one statement a line.
class EngineTest : public testing::Test {
protected:
  EngineTest() {
    U.Locals = {{U.string("p"), PointerType, span("p")}};
    U.Constants = {64};
    U.Code = {{.Op = Opcode::Declare, .A = Variable}};
  }

  /// `Name(&p, 64)`
  void allocate(llvm::StringRef Name) {
    call(Name, {{Variable, PointerType, span("&p")}, {Size}});
  }
  /// `Name(p)`
  void pass(llvm::StringRef Name) { call(Name, {{load(), Float, span("p")}}); }
  /// `*p = ...`
  void write() {
    Operand Pointer = load();
    finish({.Op = Opcode::Store,
            .Class = Scalar::Float,
            .A = Pointer,
            .Where = span("*p"),
            .Size = 4});
  }

  /// Each finding as "line check".
  std::vector<std::string> findings(const AnalysisOptions &Options = {},
                                    engine::Observer *Witness = nullptr) {
    HandBuilt Whole = U;
    Whole.Code.push_back({.Op = Opcode::Return});
    Whole.function("f", Function::Defined);
    Function &F = Whole.Functions.back();
    F.Code = {0, uint32_t(Whole.Code.size())};
    F.Locals = {0, 1};
    F.Registers = 2;
    std::vector<std::string> Lines;
    for (const Finding &Found :
         analyse({{&Whole}, {true}}, Options, Witness).Findings)
      if (Found.Check != "cuda-unchecked-error")
        Lines.push_back(std::to_string(Found.Where.Line) + " " + Found.Check);
    return Lines;
  }

private:
  SpanId span(llvm::StringRef Text) {
    U.Spans.push_back({0, Line, 1, Line, 2, U.string(Text)});
    return SpanId(U.Spans.size() - 1);
  }
  Operand load() {
    U.Code.push_back({.Op = Opcode::Load,
                      .Class = Scalar::Pointer,
                      .A = Variable,
                      .Size = 8});
    return {Operand::Register, 0};
  }
  void call(llvm::StringRef Name, llvm::ArrayRef<Argument> Arguments) {
    U.Calls.push_back(
        {{uint32_t(U.Arguments.size()), uint32_t(Arguments.size())}});
    llvm::append_range(U.Arguments, Arguments);
    finish({.Op = Opcode::Call,
            .Result = 1,
            .A = U.function(Name, Function::System),
            .Extra = uint32_t(U.Calls.size() - 1),
            .Where = span(Name)});
  }
  void finish(const Instruction &I) {
    U.Code.insert(U.Code.end(), {I, {.Op = Opcode::Statement}});
    ++Line;
  }

  static constexpr Operand Variable{Operand::Local, 0},
      Size{Operand::Constant, 0};
  uint32_t Line = 1;
  HandBuilt U{"/a.cu"};
  TypeId Float = U.type({Type::Float, U.string("float"), 4});
  TypeId PointerType =
      U.type({Type::Pointer, U.string("float *"), 8, Float, {}, 1});
};

using Lines = std::vector<std::string>;

TEST_F(EngineTest, IsSilentOnWhatIsRight) {
  allocate("cudaMallocManaged");
  write();
  pass("cudaFree");
  EXPECT_EQ(findings(), Lines());
}

TEST_F(EngineTest, GoesOnAfterAFaultThatWouldCrash) {
  allocate("cudaMalloc");
  write();
  pass("cudaFree");
  pass("cudaFree");
  EXPECT_EQ(findings(),
            Lines({"2 cuda-device-pointer-on-host", "4 cuda-use-after-free"}));
}

TEST_F(EngineTest, TakesTheUsersWordOverTheTables) {
  allocate("cudaMalloc");
  write();
  pass("cudaFree");
  EXPECT_EQ(findings({.Functions = {{"cudaMalloc", "out bytes -> managed"}}}),
            Lines());
}

TEST_F(EngineTest, TellsObserversWhatHappens) {
  struct Log : engine::Observer {
    Lines Events;
    void onAllocation(engine::Context &C,
                      const engine::Allocation &A) override {
      Events.push_back(
          "allocate " +
          std::to_string(C.constant(A.Bytes.V.number()).value_or(-1)));
    }
    void onAccess(engine::Context &C, const engine::Access &A) override {
      if (C.space(A.Pointer.V) == engine::Space::Pinned)
        Events.push_back((A.Writes ? "write " : "read ") +
                         A.Pointer.text().str());
    }
    void onRelease(engine::Context &, const engine::Release &R) override {
      Events.push_back(R.Call.Name.str());
    }
  } Witness;
  allocate("cudaMallocHost");
  write();
  pass("cudaFreeHost");
  findings({}, &Witness);
  EXPECT_EQ(Witness.Events, Lines({"allocate 64", "write *p", "cudaFreeHost"}));
}

} // namespace
