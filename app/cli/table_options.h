#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/cli/scene_options.h"
#include "app/export/text_table.h"

// What the commands that print tables share.

namespace basins {

/// A scene for each formula, each method and each value of --sweep, in that order.
std::vector<RequestedScene> requested_rows(const Arguments& arguments);

Option sweep_option();
/// Empty without --sweep.
std::string swept_parameter(const Arguments& arguments);

/// Where a table goes, and in which format.
class TableOutput {
 public:
  /// -o and --format, and then `own`.
  static std::vector<Option> options(const std::vector<Option>& own);

  /// Throws InputError, or std::runtime_error if the file could not be written.
  explicit TableOutput(const Arguments& arguments);

  [[nodiscard]] TableFormat format() const { return format_; }
  void write(const std::string& text) const;

 private:
  std::optional<std::string> path_;
  TableFormat format_;
};

}  // namespace basins
