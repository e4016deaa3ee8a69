#include <string>
#include <vector>

#include "app/cli/command_line.h"
#include "app/cli/signals.h"

int main(int argc, char** argv) {
  basins::handle_signals();
  return basins::run_command_line(std::vector<std::string>(argv + 1, argv + argc));
}
