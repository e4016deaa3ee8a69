#include "app/bench/bench.h"
#include "app/cli/command.h"
#include "app/cli/console.h"
#include "app/cli/scene_options.h"

namespace basins {
namespace {

void print_benchmarks(const Arguments& arguments) {
  const bool as_json = arguments.has("--json");
  std::vector<bench::Table> tables;
  bench::run(requested_device(arguments), arguments.value("--only"), [&](bench::Table table) {
    if (!as_json) {
      print_line(to_text(table));
      flush_output();
    }
    tables.push_back(std::move(table));
  });
  if (as_json) {
    print_line(bench::to_json(tables));
  }
}

}  // namespace

Command bench_command() {
  return {
      .name = "bench",
      .summary = "Time basins beside the textbook loop, on each device",
      .examples = {"basins bench", "basins bench --only textbook --device cpu --json"},
      .options = {device_option(),
                  {"--only", "PART", "Run one part: " + bench::part_names()},
                  {"--json", "", "Print one JSON object"}},
      .run = print_benchmarks,
  };
}

}  // namespace basins
