#include "frontend/parse/SourceFiles.h"
#include "frontend/parse/Dialect.h"
#include "frontend/parse/Embedded.h"
#include "text/SourceText.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using sys::fs::file_type;

namespace cudatidy {
namespace {

class OpenFile : public vfs::File {
public:
  OpenFile(IntrusiveRefCntPtr<SourceFiles> Files, vfs::Status Status)
      : Files(std::move(Files)), Status(std::move(Status)) {}

  ErrorOr<vfs::Status> status() override { return Status; }
  std::error_code close() override { return {}; }
  ErrorOr<std::unique_ptr<MemoryBuffer>> getBuffer(const Twine &Name, int64_t,
                                                   bool, bool) override {
    if (std::optional<StringRef> Text = Files->text(Status.getName()))
      return MemoryBuffer::getMemBuffer(*Text, Status.getName());
    return std::errc::io_error;
  }

private:
  IntrusiveRefCntPtr<SourceFiles> Files;
  vfs::Status Status;
};

} // namespace

bool isWithin(StringRef Path, StringRef Folder) {
  return Path.consume_front(Folder.rtrim('/')) &&
         (Path.empty() || Path.front() == '/');
}

bool isWithinAny(StringRef Path, ArrayRef<std::string> Folders) {
  return any_of(Folders, [&](StringRef Up) { return isWithin(Path, Up); });
}

std::string withoutDots(StringRef Path) {
  SmallString<256> Plain(Path);
  sys::path::remove_dots(Plain, /*remove_dot_dot=*/true);
  return std::string(Plain);
}

static vfs::Status madeUp(StringRef Path, file_type Type, size_t Size = 0) {
  sys::fs::UniqueID Identity(~uint64_t(0), xxh3_64bits(withoutDots(Path)));
  return {Path, Identity, {}, 0, 0, Size, Type, sys::fs::all_read};
}

/// The embedded files by path, and their folders with no text.
static const StringMap<std::optional<StringRef>> &embeddedByPath() {
  static const auto Table = [] {
    StringMap<std::optional<StringRef>> ByPath;
    for (const EmbeddedFile &File : embeddedFiles()) {
      std::string Path = (EmbeddedRoot + File.Name).str();
      ByPath[Path] = File.Text;
      for (StringRef Up = sys::path::parent_path(Path); Up != "/";
           Up = sys::path::parent_path(Up))
        ByPath.try_emplace(Up);
    }
    return ByPath;
  }();
  return Table;
}

SourceFiles::SourceFiles(const Overlay &Unsaved, ArrayRef<std::string> Verbatim)
    : ProxyFileSystem(vfs::getRealFileSystem()), Unsaved(Unsaved),
      Verbatim(Verbatim) {}

void SourceFiles::add(StringRef Path, StringRef Text) {
  Entries[Path] = {.Status = madeUp(Path, file_type::regular_file, Text.size()),
                   .Text = Text,
                   .OnDisk = false};
}

void SourceFiles::setText(StringRef Path, Entry &E, std::string Text) {
  blankNotebookMagic(Text);
  blankFalseSplices(Text);
  joinLaunchBrackets(Text);
  E.Storage = std::move(Text);
  E.Text = E.Storage;
  E.Status = E.Status ? vfs::Status::copyWithNewSize(*E.Status, E.Text->size())
                      : madeUp(Path, file_type::regular_file, E.Text->size());
}

SourceFiles::Entry &SourceFiles::lookUp(StringRef Path) {
  auto [It, IsNew] = Entries.try_emplace(Path);
  Entry &E = It->second;
  if (!IsNew)
    return E;
  if (!isWithin(Path, EmbeddedRoot)) {
    findOnDisk(Path, E);
    return E;
  }
  E.OnDisk = false;
  auto Found = embeddedByPath().find(withoutDots(Path));
  if (Found != embeddedByPath().end()) {
    E.Text = Found->second;
    E.Status = E.Text ? madeUp(Path, file_type::regular_file, E.Text->size())
                      : madeUp(Path, file_type::directory_file);
  }
  return E;
}

void SourceFiles::findOnDisk(StringRef Path, Entry &E) {
  // Clang also tries the working folder, which must make no difference.
  if (!sys::path::is_absolute(Path)) {
    E.OnDisk = false;
    if (Path == ".")
      E.Status = madeUp(Path, file_type::directory_file);
    return;
  }
  if (ErrorOr<vfs::Status> Status = getUnderlyingFS().status(Path)) {
    E.Status = *Status;
    E.SizeOnDisk = Status->getSize();
  }
  if (!Unsaved.empty()) {
    std::string Plain = withoutDots(Path);
    if (auto It = Unsaved.find(Plain); It != Unsaved.end())
      return setText(Path, E, It->second);
    auto Below = Unsaved.lower_bound(Plain + "/");
    if (!E.Status && Below != Unsaved.end() && isWithin(Below->first, Plain))
      E.Status = madeUp(Path, file_type::directory_file);
  }
  if (!E.Status || E.Status->isDirectory())
    return;
  if (E.Status->isRegularFile() && Path != Decoded &&
      isWithinAny(Path, Verbatim))
    return;
  if (Expected<SourceText> Source = readSource(Path)) {
    setText(Path, E, std::move(Source->Text));
  } else {
    E.Refusal = toString(Source.takeError());
    E.Status.reset();
  }
}

std::optional<StringRef> SourceFiles::text(StringRef Path) {
  Entry &E = lookUp(Path);
  if (!E.Text && isFile(Path)) {
    if (auto Buffer = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                            /*RequiresNullTerminator=*/false)) {
      E.Storage = (*Buffer)->getBuffer();
      E.Text = E.Storage;
    }
  }
  return E.Text;
}

SourceFiles::Stamp SourceFiles::stamp(StringRef Path) {
  const Entry &E = lookUp(Path);
  if (!E.Status)
    return {};
  return {
      E.SizeOnDisk,
      uint64_t(E.Status->getLastModificationTime().time_since_epoch().count()),
      xxh3_64bits(text(Path).value_or(""))};
}

bool SourceFiles::isFile(StringRef Path) {
  const Entry &E = lookUp(Path);
  return E.Status && !E.Status->isDirectory();
}

StringRef SourceFiles::refusal(StringRef Path) const {
  auto It = Entries.find(Path);
  return It == Entries.end() ? StringRef() : It->second.Refusal;
}

std::optional<std::string> SourceFiles::findInAnyCase(StringRef Folder,
                                                      StringRef Name) {
  std::string Path = Folder.str();
  std::string Slashed =
      sys::path::convert_to_slash(Name, sys::path::Style::windows);
  for (StringRef Part : split(Slashed, '/')) {
    if (Part.empty())
      continue;
    std::string Best = Path + "/" + Part.str();
    if (!exists(Best)) {
      Best.clear();
      std::error_code Failed;
      for (vfs::directory_iterator It = dir_begin(Path, Failed), End;
           It != End && !Failed; It.increment(Failed))
        if (sys::path::filename(It->path()).equals_insensitive(Part) &&
            (Best.empty() || It->path() < Best))
          Best = It->path();
    }
    if (Best.empty())
      return std::nullopt;
    Path = std::move(Best);
  }
  return isFile(Path) ? std::optional(Path) : std::nullopt;
}

void SourceFiles::collect(ParseInputs &Inputs) const {
  for (const auto &[Path, E] : Entries) {
    if (!E.OnDisk)
      continue;
    if (!E.Refusal.empty() || (E.Status && !E.Status->isDirectory()))
      Inputs.Read.push_back(Path.str());
    else if (!E.Status)
      Inputs.Absent.push_back(Path.str());
  }
}

ErrorOr<vfs::Status> SourceFiles::status(const Twine &Path) {
  SmallString<256> Storage;
  const Entry &E = lookUp(Path.toStringRef(Storage));
  if (!E.Status)
    return std::errc::no_such_file_or_directory;
  return *E.Status;
}

ErrorOr<std::unique_ptr<vfs::File>>
SourceFiles::openFileForRead(const Twine &Path) {
  ErrorOr<vfs::Status> Status = status(Path);
  if (!Status)
    return Status.getError();
  if (Status->isDirectory())
    return std::errc::is_a_directory;
  return std::make_unique<OpenFile>(this, std::move(*Status));
}

} // namespace cudatidy
