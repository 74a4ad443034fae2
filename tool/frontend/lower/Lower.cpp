#include "frontend/lower/Lower.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Sema/Sema.h"

// A placeholder that lets the parser link until lowering lands.
cudatidy::ir::Unit cudatidy::lower(clang::Sema &Sema, const ParseRecord &) {
  const clang::SourceManager &SM = Sema.getSourceManager();
  ir::Unit U;
  U.addFile(SM.getFileEntryRefForID(SM.getMainFileID())->getName());
  return U;
}
