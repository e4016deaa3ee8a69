#include "app/io/folders.h"

#include <cstdlib>
#include <fstream>
#include <string>
#include <string_view>

#include "compute/base/text.h"

namespace basins {
namespace {

namespace fs = std::filesystem;

fs::path path_in_variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

/// From the line XDG_PICTURES_DIR="$HOME/Bilder" of the desktop's list of folders; else empty.
fs::path listed_pictures_folder(const fs::path& home) {
  constexpr std::string_view kKey = "XDG_PICTURES_DIR=\"";
  constexpr std::string_view kHome = "$HOME";
  std::ifstream list(config_folder() / "user-dirs.dirs");
  for (std::string line; std::getline(list, line);) {
    std::string_view entry = trimmed(line);
    if (entry.starts_with(kKey) && entry.substr(kKey.size()).ends_with('"')) {
      entry = entry.substr(kKey.size(), entry.size() - kKey.size() - 1);
      return entry.starts_with(kHome) ? home.string().append(entry.substr(kHome.size()))
                                      : std::string(entry);
    }
  }
  return {};
}

}  // namespace

fs::path config_folder() {
  const fs::path named = path_in_variable("XDG_CONFIG_HOME");
  return named.empty() ? path_in_variable("HOME") / ".config" : named;
}

fs::path pictures_folder() {
  const fs::path home = path_in_variable("HOME");
  if (home.empty()) {
    return ".";
  }
  const fs::path listed = listed_pictures_folder(home);
  return listed.empty() ? home / "Pictures" : listed;
}

}  // namespace basins
