// Arithmetic on paths. Every path in a project is absolute, holds no "." or
// "..", and ends with a separator only if it is "/".

#ifndef CUDA_TIDY_PROJECT_PATHS_H
#define CUDA_TIDY_PROJECT_PATHS_H

#include "llvm/ADT/StringRef.h"
#include <string>

namespace cudatidy::project {

/// Where Path leads from Folder. Path may be absolute.
std::string resolve(llvm::StringRef Folder, llvm::StringRef Path);

/// The path of an entry of a folder.
std::string child(llvm::StringRef Folder, llvm::StringRef Name);

/// The folder that holds Path; empty for "/".
llvm::StringRef parent(llvm::StringRef Path);

llvm::StringRef baseName(llvm::StringRef Path);

/// Whether Path is Folder or lies below it.
bool isWithin(llvm::StringRef Path, llvm::StringRef Folder);

/// The part of Path below a Folder that it is within.
llvm::StringRef below(llvm::StringRef Folder, llvm::StringRef Path);

/// The deepest path that both are within.
llvm::StringRef commonFolder(llvm::StringRef A, llvm::StringRef B);

/// The way from Folder to Path, going up through ".." if need be.
std::string relative(llvm::StringRef Folder, llvm::StringRef Path);

/// The working directory, with its links resolved.
std::string currentFolder();

/// How a message names a path: from the working directory, if it is in there.
std::string display(llvm::StringRef Path);

enum class FileType : uint8_t { Other, Cuda, Cxx, C, Header, Notebook };

/// Goes by the extension, in any letter case.
FileType fileType(llvm::StringRef Path);

/// Whether files of a type are given to a compiler.
inline bool isSource(FileType Type) {
  return Type == FileType::Cuda || Type == FileType::Cxx || Type == FileType::C;
}

} // namespace cudatidy::project

#endif
