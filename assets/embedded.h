#pragma once

#include <span>
#include <string_view>

namespace basins {

/// A file that the build linked into the program.
struct EmbeddedFile {
  /// Its path in the project, such as "shaders/present.frag"; fonts are under "fonts/".
  std::string_view name;
  /// Followed by a NUL byte, so that data() serves as a C string.
  std::string_view contents;
};

std::span<const EmbeddedFile> embedded_files();

/// The contents of the file with this name. Throws std::out_of_range if there is none.
std::string_view embedded_file(std::string_view name);

}  // namespace basins
