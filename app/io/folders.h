#pragma once

#include <filesystem>

// The user's folders, by the XDG conventions.

namespace basins {

std::filesystem::path config_folder();
std::filesystem::path pictures_folder();

}  // namespace basins
