#include "app/cli/measuring.h"

#include <chrono>

#include "app/cli/console.h"
#include "app/cli/progress_bar.h"
#include "app/export/sheet.h"

namespace basins {

Option box_option() {
  return {"--box", "N", "The side of the entropies' boxes, in points (default: 16)"};
}

StatisticsOptions requested_options(const Arguments& arguments, bool with_dimension) {
  StatisticsOptions options{.with_dimension = with_dimension, .with_time = arguments.has("--time")};
  if (arguments.has("--box")) {
    options.box_side = arguments.read("--box", parse_whole_number);
  }
  return options;
}

std::vector<Statistics> measure_all(const std::vector<RequestedScene>& requests,
                                    const StatisticsOptions& options, DeviceChoice device,
                                    const std::optional<std::string>& sheet,
                                    const std::string& swept) {
  Planner planner;
  std::vector<Measurement> measurements;
  measurements.reserve(requests.size());
  double work = 0;
  for (const RequestedScene& request : requests) {
    const FramePlan& plan =
        measurements.emplace_back(plan_measurement(planner, request.scene)).plan;
    print_messages(plan.notes);
    work += plan.work_per_sample;
  }
  // Whether a card is worth starting depends on all of them together.
  FramePlan together = measurements.front().plan;
  together.work_per_sample = work;

  const std::unique_ptr<Backend> backend = open_backend(device, together, print_message);
  for (const Measurement& measurement : measurements) {
    backend->ready(measurement.plan, Quality::kQuick);  // So that they all compile at once.
  }
  std::vector<Statistics> rows;
  {
    const ProgressBar bar("measuring");
    const double share = 1 / static_cast<double>(requests.size());
    for (const Measurement& measurement : measurements) {
      const FrameProgress part =
          bar.progress().part(share * static_cast<double>(rows.size()), share);
      rows.push_back(measure(*backend, planner, measurement, options, part));
      if (options.with_time) {
        const auto start = std::chrono::steady_clock::now();
        measure(*backend, planner, measurement, {options.box_side, false});
        rows.back().seconds =
            std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
      }
    }
  }
  if (sheet) {
    save_sheet(*sheet, *backend, rows, swept, ProgressBar("drawing").progress());
  }
  return rows;
}

}  // namespace basins
