#pragma once

#include <cstddef>
#include <filesystem>
#include <span>

#include "compute/measures/statistics/statistics.h"

namespace basins {

/// The sheet is held in memory.
inline constexpr std::size_t kMaxSheetPictures = 100;

/// A PNG with a picture of each row, at 300 dots per inch: titled, with axes, roots and its main
/// figures. Each formula begins a new line of pictures. If a parameter was swept, plots against it
/// follow. Throws InputError, Cancelled or
/// DeviceError.
void save_sheet(const std::filesystem::path& path, Backend& backend,
                std::span<const Statistics> rows, const std::string& swept,
                const FrameProgress& progress = {});

}  // namespace basins
