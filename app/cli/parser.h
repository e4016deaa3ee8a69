#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "app/cli/command.h"

namespace basins {

/// Empty if the words asked for the help or the version, which is then printed; `more_help` goes
/// before the examples. Throws InputError.
std::optional<Arguments> parse_arguments(const Command& command, std::span<const std::string> words,
                                         std::string_view more_help);

/// Such as "basins 1.0.0".
std::string name_and_version();

}  // namespace basins
