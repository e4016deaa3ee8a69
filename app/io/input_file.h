#pragma once

#include <cstddef>
#include <filesystem>
#include <fstream>
#include <string>

namespace basins {

/// No text that basins reads, in a file of its own or inside a picture, is longer than this.
inline constexpr std::size_t kMaxTextBytes = std::size_t{16} << 20U;

/// Throws InputError with the cause, which does not name the file.
std::ifstream open_input(const std::filesystem::path& path);

/// Up to `count` bytes; fewer where the input ends.
std::string read_bytes(std::istream& input, std::size_t count);

/// All the rest. Throws InputError past kMaxTextBytes.
std::string read_rest(std::istream& input);

}  // namespace basins
