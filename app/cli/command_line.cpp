#include "app/cli/command_line.h"

#include <algorithm>
#include <filesystem>
#include <new>
#include <span>

#include "app/cli/command.h"
#include "app/cli/console.h"
#include "app/cli/output_guard.h"
#include "app/cli/parser.h"
#include "app/cli/progress_bar.h"
#include "base/formatted.h"
#include "base/text.h"

namespace basins {
namespace {

std::string list_of_commands(std::span<const Command> commands) {
  std::string list = "Commands (each has its own --help):\n";
  for (const Command& command : commands) {
    list += formatted("  {:<9} {}\n", command.name, command.summary);
  }
  return list + "\n";
}

/// A bare word that names no file was probably meant as a command.
void refuse_unknown_command(const std::string& word, std::span<const Command> commands) {
  std::error_code ignored;
  if (word.starts_with('-') || word.find_first_of("./") != std::string::npos ||
      std::filesystem::exists(word, ignored)) {
    return;
  }
  std::vector<std::string_view> names;
  for (const Command& command : commands) {
    names.emplace_back(command.name);
  }
  throw InputError(formatted("{} is neither a command nor a file; {}", in_quotes(word),
                             suggestion(word, names)));
}

void run(std::vector<std::string> words) {
  const std::vector<Command> commands = all_commands();
  const auto named_commands = std::span(commands).subspan(1);
  if (!words.empty() && words.front() == "help") {
    words.erase(words.begin());
    words.emplace_back("--help");
  }

  const Command* command = &commands.front();
  std::string more_help = list_of_commands(named_commands);
  if (!words.empty()) {
    const auto named = std::ranges::find(named_commands, words.front(), &Command::name);
    if (named == named_commands.end()) {
      refuse_unknown_command(words.front(), named_commands);
    } else {
      command = &*named;
      more_help.clear();
      words.erase(words.begin());
    }
  }
  if (const auto arguments = parse_arguments(*command, words, more_help)) {
    check_outputs_are_distinct(*command, *arguments);
    const ProgressLine progress;
    command->run(*arguments);
  }
  flush_output();
}

}  // namespace

std::vector<Command> all_commands() {
  return {
      window_command(),  render_command(),   video_command(),  roots_command(),   orbit_command(),
      steps_command(),   points_command(),   stats_command(),  compare_command(), methods_command(),
      gallery_command(), palettes_command(), doctor_command(), bench_command(),   man_command(),
  };
}

int run_command_line(std::vector<std::string> words) {
  try {
    run(std::move(words));
    return 0;
  } catch (const InputError& error) {
    print_message(error.what());
    return kBadInputStatus;
  } catch (const OutputClosed&) {
    return kFailureStatus;
  } catch (const std::bad_alloc&) {
    print_message("there is not enough memory");
  } catch (const std::exception& error) {
    print_message(error.what());
  }
  return kFailureStatus;
}

}  // namespace basins
