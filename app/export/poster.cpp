#include "app/export/poster.h"

#include <utility>

#include "app/export/marks.h"
#include "app/export/one_behind.h"
#include "app/io/png.h"
#include "app/io/scene_file.h"
#include "base/parallel.h"
#include "compute/plans/shading/styling.h"
#include "compute/scenes/scene/scene_text.h"
#include "platform/output_file.h"

namespace basins {
namespace {

std::vector<Rgb16> encoded(const std::vector<Light>& lights) {
  std::vector<Rgb16> pixels(lights.size());
  parallel_for_runs(lights.size(), [&](std::size_t begin, std::size_t end) {
    for (std::size_t k = begin; k < end; ++k) {
      pixels[k] = to_rgb16(lights[k]);
    }
  });
  return pixels;
}

}  // namespace

std::size_t save_poster(const std::filesystem::path& path, Backend& backend, const FramePlan& plan,
                        const Scene& scene, const PosterSettings& settings,
                        const FrameProgress& progress) {
  const Drawing marks = marks_of(scene, progress.stop);
  if (settings.bits != 8 && !marks.shapes().empty()) {
    throw InputError("a picture with marks has 8 bits; leave out the one or the other");
  }
  OutputFile file(path);
  PngWriter png(file, {scene.size, settings.bits, settings.dots_per_inch},
                {{kSceneKeyword, scene_to_ascii(scene)}});
  OneBehind writing;
  std::size_t undecided = 0;
  if (settings.bits == 8) {
    int top = 0;
    undecided = paint_bands(backend, plan, progress, [&](std::vector<Rgba8> band) {
      Image rows{{scene.size.width, static_cast<int>(band.size() / scene.size.width)},
                 std::move(band)};
      marks.paint(rows, std::exchange(top, top + rows.size.height));
      writing.start([&png, rows = std::move(rows)] { png.add_rows(rows.pixels); });
    });
  } else {
    undecided =
        paint_light_bands(backend, with_light(plan), progress, [&](std::vector<Light> band) {
          writing.start([&png, band = std::move(band)] { png.add_rows(encoded(band)); });
        });
  }
  writing.finish();
  file.commit();
  return undecided;
}

}  // namespace basins
