#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace basins {

inline constexpr std::string_view kMethodExtension = ".method";

struct MethodFile {
  /// The file's name without its extension.
  std::string name;
  std::string text;
};

/// Does not check that the text is a method. Throws InputError, which does not name the file.
MethodFile load_method(const std::filesystem::path& path);

/// Replaces any file by rename, and creates the folder if need be. Throws std::runtime_error.
void save_method(const std::filesystem::path& path, std::string_view text);

/// Where a user's method of this name goes unless they say otherwise.
std::filesystem::path usual_method_path(std::string_view name);

}  // namespace basins
