// Defines __CUDA_ARCH__ within the bodies of the main file's kernels and device
// functions. The host never runs those, so one parse can have the host's view
// of host code and the device's view of theirs.

#ifndef CUDA_TIDY_FRONTEND_PARSE_DEVICEPASS_H
#define CUDA_TIDY_FRONTEND_PARSE_DEVICEPASS_H

namespace clang {
class Preprocessor;
class Token;
} // namespace clang

namespace cudatidy {

class DevicePass {
public:
  explicit DevicePass(clang::Preprocessor &PP) : PP(PP) {}

  /// To be given each token of the user's code, before the next is lexed.
  void see(const clang::Token &Next);

  bool isInBody() const { return Braces > 0; }

private:
  void define(const clang::Token &At);
  void undefine(const clang::Token &At);

  clang::Preprocessor &PP;
  unsigned Braces = 0;
  /// What the declaration has been marked as so far.
  bool Device = false, Host = false;
  bool AfterAnnotate = false;
};

} // namespace cudatidy

#endif
