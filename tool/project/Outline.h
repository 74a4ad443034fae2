// What can be learnt of a source file from its tokens alone, at a small part of
// the cost of a parse. It decides which files are parsed and with which flags,
// and is never evidence for a finding.

#ifndef CUDA_TIDY_PROJECT_OUTLINE_H
#define CUDA_TIDY_PROJECT_OUTLINE_H

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace cudatidy::project {

/// The hash of an unqualified identifier.
using Name = uint64_t;
using NameSet = llvm::DenseSet<Name>;
Name nameOf(llvm::StringRef Identifier);

/// Code for other platforms, and under `#if 0`, is left out.
struct Outline {
  struct Include {
    std::string Path;
    bool Quoted = false;
  };
  std::vector<Include> Includes;

  /// Functions and variables that other files can use.
  NameSet Defined;
  /// Definitions such as `a::f`, which are of a function f only if some file
  /// has a among its Namespaces. Otherwise they are methods.
  std::vector<std::pair<Name, Name>> Qualified;
  NameSet Namespaces;
  /// Prototypes and extern variables.
  NameSet Declared;
  /// Classes with methods that are defined outside them, perhaps in several
  /// files, each of which has the class in Defined.
  NameSet Classes;
  /// Fields and extern variables that are pointers. Files that never refer to
  /// each other can still pass memory through these.
  NameSet Slots;
  /// Everything named, except where it is declared or defined.
  NameSet Used;
  /// Macros, and what is assigned to or made a type: a -D would clash with it.
  NameSet Introduced;

  /// The macros that conditionals test, sorted.
  std::vector<std::string> Tested;
  /// Those without which the file has no CUDA code.
  std::vector<std::string> Guards;

  bool CudaCode = false;     ///< Calls CUDA, or has device code.
  bool CudaMacros = false;   ///< Defines a macro that does.
  bool DeviceSyntax = false; ///< Only a CUDA compiler can read it.
  bool HasBodies = false;
  bool HasMain = false;
};

Outline outline(const std::string &Text);

} // namespace cudatidy::project

#endif
