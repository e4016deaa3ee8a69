#include <filesystem>

#include "app/cli/measuring.h"
#include "app/cli/table_options.h"
#include "app/export/sheet.h"
#include "app/export/statistics_text.h"
#include "base/formatted.h"
#include "base/text.h"
#include "platform/output_file.h"

namespace basins {
namespace {

void check_sheet(const std::filesystem::path& path, std::size_t pictures) {
  if (lowered(path.extension().string()) != ".png") {
    throw InputError("--sheet needs a file whose name ends in .png");
  }
  if (pictures > kMaxSheetPictures) {
    throw InputError(
        formatted("a sheet holds at most {} pictures, not {}", kMaxSheetPictures, pictures));
  }
  OutputFile::check_writable(path);
}

void compare(const Arguments& arguments) {
  const TableOutput output(arguments);
  const DeviceChoice device = requested_device(arguments);
  std::vector<RequestedScene> rows = requested_rows(arguments);
  for (RequestedScene& row : rows) {
    row.scene = with_common_rule(row.scene, *row.formula);
  }
  const std::optional<std::string> sheet = arguments.value("--sheet");
  if (sheet) {
    check_sheet(*sheet, rows.size());
  }
  const StatisticsOptions options = requested_options(arguments, arguments.has("--dimension"));
  output.write(written_comparison(
      output.format(), measure_all(rows, options, device, sheet, swept_parameter(arguments))));
}

}  // namespace

Command compare_command() {
  return {
      .name = "compare",
      .summary =
          "Measure several methods on several formulas; repeat --method and --formula, or --map",
      .examples =
          {"basins compare --method newton,halley,king --formula z^3-1 --formula \"sin(z)\"",
           "basins compare --method newton --method mine.method --max-steps 40 -o table.tex",
           "basins compare --method king --sweep b=0:2:5 --size 256x256 --sheet king.png"},
      .options = scene_options(TableOutput::options(
          {{"--sheet", "FILE",
            "Also write a PNG with a labelled picture of each row, and plots of a sweep"},
           {"--dimension", "", "Measure each boundary's dimension too"},
           {"--time", "", "Give the seconds that each row takes"},
           sweep_option(),
           box_option(),
           device_option()})),
      .run = compare,
  };
}

}  // namespace basins
