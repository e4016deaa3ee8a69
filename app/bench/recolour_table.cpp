#include "app/bench/painter.h"
#include "app/bench/tables.h"
#include "app/bench/timing.h"
#include "compute/backends/cpu/recolour.h"
#include "compute/plans/planner/planner.h"
#include "compute/scenes/scene/gallery.h"

namespace basins::bench {

Table recolouring(Backend& backend) {
  constexpr Size kSize{1920, 1080};
  Table table{"A change of colour: " + setting(backend),
              {"from the orbits ms", "from records ms", "speed-up"}};
  if (is_card(backend)) {
    return table;
  }
  const auto add = [&](std::string name, Scene scene) {
    scene.size = kSize;
    scene.samples = 1;
    const FramePlan plan = Planner().plan(scene);
    const auto records = std::make_shared<FrameRecords>(kSize);
    std::vector<Rgba8> pixels(kSize.area());
    Slice whole{{0, 0, kSize.width, kSize.height}, Quality::kFinal};
    const double followed = median_milliseconds([&] { backend.paint(plan, whole, pixels); });
    whole.records = records.get();
    backend.paint(plan, whole, pixels);
    const double kept = median_milliseconds([&] { recolour(plan, {records}, pixels); });
    table.rows.push_back({std::move(name), {followed, kept, followed / kept}});
  };
  for (std::size_t look = 0; look < look_names().size(); ++look) {
    add("z^3-1, " + std::string(look_names()[look]),
        {.colouring = {{{.look = static_cast<Look>(look)}}}});
  }
  for (const char* name : {"sine", "mandelbrot-set"}) {
    add(name, gallery_scene(name));
  }
  return table;
}

}  // namespace basins::bench
