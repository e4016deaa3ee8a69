#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/errors.h"

namespace basins {

struct Option {
  /// Such as "--size". "SCENE", with no hyphens, is the argument that needs no name, and
  /// "SCENE..." stands for any number of them.
  std::string name;
  /// What stands for the value in the help, such as "WxH". Empty for a flag.
  std::string placeholder;
  std::string help;
  /// The heading that the help lists it under.
  std::string group = "Options";
  /// Such as "-o".
  std::string short_name;
};

/// The options that were given, by their names. The last of a repeated option counts, but for
/// all().
class Arguments {
 public:
  /// With no values, the option was not given.
  void set(const std::string& name, const std::vector<std::string>& values) {
    values_[name] = values;
    if (values.empty()) {
      values_.erase(name);
    }
  }

  [[nodiscard]] std::vector<std::string> all(const std::string& name) const {
    return has(name) ? values_.at(name) : std::vector<std::string>();
  }

  [[nodiscard]] bool has(std::string_view name) const { return values_.contains(name); }

  [[nodiscard]] std::optional<std::string> value(std::string_view name) const {
    const auto found = values_.find(name);
    return found == values_.end() ? std::nullopt : std::optional(found->second.back());
  }

  /// What `parse` makes of the value of an option that was given. An InputError names the option.
  template <typename Parse>
  auto read(const std::string& name, const Parse& parse) const {
    return naming_source(name, [&] { return parse(values_.at(name).back()); });
  }

 private:
  std::map<std::string, std::vector<std::string>, std::less<>> values_;
};

struct Command {
  /// Empty for the window, which needs no command.
  std::string name;
  /// One line.
  std::string summary;
  /// Whole command lines, for the help.
  std::vector<std::string> examples;
  std::vector<Option> options;
  /// Fails by throwing: InputError gives status 2, and all else status 1.
  std::function<void(const Arguments&)> run;
};

Command window_command();
Command render_command();
Command video_command();
Command roots_command();
Command orbit_command();
Command steps_command();
Command points_command();
Command stats_command();
Command compare_command();
Command methods_command();
Command gallery_command();
Command palettes_command();
Command doctor_command();
Command bench_command();
Command man_command();

/// The first is the one that runs when no other is named.
std::vector<Command> all_commands();

}  // namespace basins
