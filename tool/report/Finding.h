// What an analysis produces, as plain data for every output format.

#ifndef CUDA_TIDY_REPORT_FINDING_H
#define CUDA_TIDY_REPORT_FINDING_H

#include <compare>
#include <optional>
#include <string>
#include <vector>

namespace cudatidy {

/// A stretch of a file, named by its absolute path. Lines and columns count
/// from 1, and the end is exclusive. Columns are bytes of the text as UTF-8,
/// without a byte order mark.
struct Location {
  std::string File;
  unsigned Line = 0, Column = 0, EndLine = 0, EndColumn = 0;

  auto operator<=>(const Location &) const = default;
};

struct Note {
  Location Where;
  std::string Message;

  auto operator<=>(const Note &) const = default;
};

/// Replaces a stretch, which may be empty. A line break in the text is "\n",
/// whatever the file uses, and is to be followed by the indentation of the line
/// on which the edit starts.
struct Edit {
  Location Where;
  std::string Text;

  auto operator<=>(const Edit &) const = default;
};

/// Edits that are applied together or not at all.
struct Fix {
  std::string Title;
  std::vector<Edit> Edits;
  /// Whether this is the one right answer (--fix) or needs judgement
  /// (--fix-notes).
  bool Safe = false;

  auto operator<=>(const Fix &) const = default;
};

/// The memory around a fault, as JSON that refers to Places by their index.
struct Diagram {
  std::string Json;
  std::vector<Location> Places;
};

struct Finding {
  Location Where;
  std::string Check;
  std::string Message;
  std::vector<Note> Notes;
  std::optional<Fix> Repair;
  std::optional<Diagram> Picture;
};

} // namespace cudatidy

#endif
