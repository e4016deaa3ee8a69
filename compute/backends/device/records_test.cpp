// A picture that is coloured from records, against one whose orbits were followed.

#include "compute/backends/cpu/recolour.h"
#include "compute/backends/device/every_backend_test.h"
#include "compute/plans/planner/planner.h"
#include "tests/support.h"

namespace basins {
namespace {

class Records : public EveryBackend {
 protected:
  /// In two slices.
  std::vector<Rgba8> painted(const FramePlan& plan, FrameRecords* records) {
    const auto [width, height] = plan.size;
    std::vector<Rgba8> pixels(plan.size.area());
    for (const Region region : {Region{0, 0, width, 7}, {0, 7, width, height - 7}}) {
      backend_for(plan).paint(plan, {region, Quality::kFinal, 1, {}, records},
                              std::span(pixels).subspan(std::size_t{1} * region.y * width));
    }
    return pixels;
  }

  /// Pixels that chaos does not decide are then within two levels.
  void expect_true_colours(const Scene& first, int right = 0, int down = 0) {
    Scene second = first;
    second.samples = 1;
    second.view = first.viewport().panned(right, down);
    second.colouring = {{{first.colouring.base().look, 1.7, 3, 0.3, 20, 0.5, 3}},
                        {.name = "ember"}};
    Planner planner;
    const FramePlan before = planner.plan(first);
    const auto records = std::make_shared<FrameRecords>(first.size);
    EXPECT_EQ(painted(before, records.get()), painted(before, nullptr));

    ASSERT_TRUE(records->is_complete());
    const FramePlan after = planner.plan(second);
    const std::vector<Rgba8> expected = painted(after, nullptr);
    std::vector<Rgba8> found = expected;
    const KeptRecords kept{records, before.key.skipped, right, down};
    const Region region = kept.region();
    for (int y = region.y; y < region.y + region.height; ++y) {
      std::fill_n(&found[y * first.size.width + region.x], region.width, 0xFF00FFU);
    }
    recolour(after, kept, found);
    std::size_t unlike = 0;
    for (std::size_t k = 0; k < found.size(); ++k) {
      unlike += difference(found[k], expected[k]) > 2 ? 1 : 0;
    }
    EXPECT_LE(unlike, right == 0 && down == 0 ? 0 : found.size() / 50)
        << first.formula << " in the look " << static_cast<int>(first.colouring.base().look);
  }
};
INSTANTIATE_TEST_SUITE_P(On, Records, EveryBackend::all(), EveryBackend::name_of);

constexpr Size kRecordedSize{53, 31};

TEST_P(Records, GiveEveryLookItsColours) {
  Scene scene = scene_of("z^3 - 2z + 2", "0.013+0.007i", "3", kRecordedSize);
  for (std::size_t look = 0; look < look_names().size(); ++look) {
    scene.colouring.base().look = static_cast<Look>(look);
    expect_true_colours(scene);
  }
}

TEST_P(Records, GiveEveryFateItsColours) {
  Scene julia = scene_of("z^2 - 0.12 + 0.75i", "0", "3", kRecordedSize);
  make_map(julia);
  expect_true_colours(julia);
  expect_true_colours(scene_of("tan(z)", "0.1", "9", kRecordedSize));
}

TEST_P(Records, ServeAPannedViewAtAnyDepth) {
  expect_true_colours(scene_of("z^3 - 1", "0.3", "3", kRecordedSize), 11, -4);
  Scene pole = scene_of("z^3 - 1", "0", "1e-40", kRecordedSize);
  pole.colouring.base().look = Look::kSteps;
  expect_true_colours(pole, -20, 9);
  Scene cut = scene_of("z^(4+3i)-1", "-1+1e-32i", "1e-30", {20, 12});
  cut.colouring.base().look = Look::kSteps;
  expect_true_colours(cut);
}

}  // namespace
}  // namespace basins
