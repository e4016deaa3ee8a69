#pragma once

#include <string>
#include <vector>

namespace basins {

/// Runs the command that the words after the program's name ask for. Returns the exit status.
int run_command_line(std::vector<std::string> words);

}  // namespace basins
