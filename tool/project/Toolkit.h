// Finds the CUDA Toolkit, and tells the machine's headers from the user's.

#ifndef CUDA_TIDY_PROJECT_TOOLKIT_H
#define CUDA_TIDY_PROJECT_TOOLKIT_H

#include "project/Files.h"

namespace cudatidy::project {

/// The root of the toolkit that --cuda-path asks for or, without that option,
/// the one that is installed. Empty for the built-in headers.
llvm::Expected<std::string> findToolkit(Files &Disk, llvm::StringRef Option);

/// The root of the toolkit that an nvcc belongs to; empty if there is none.
std::string toolkitOf(Files &Disk, llvm::StringRef Nvcc);

/// Whether a folder holds a toolkit's headers.
bool isToolkitInclude(Files &Disk, llvm::StringRef Folder);

/// Whether `#include <Name>` means a header of CUDA or of the C library.
bool isStandardHeader(llvm::StringRef Name);

/// Whether `#include <Name>` is found with no flags.
bool isSystemHeader(Files &Disk, llvm::StringRef Toolkit, llvm::StringRef Name);

/// Whether a file was installed on the machine, and is not part of a project.
bool isSystemPath(llvm::StringRef Toolkit, llvm::StringRef Path);

} // namespace cudatidy::project

#endif
