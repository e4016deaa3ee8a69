// Rotated views, the inverted plane and the sphere, against multi-precision.

#include "compute/backends/device/truth_test.h"
#include "compute/backends/passes/whole_frame.h"
#include "tests/support.h"

namespace basins {
namespace {

/// A point of a repelling 2-cycle of Newton's method for z^3 - 1.
constexpr const char* kOnBoundary =
    "0.5386086725079709304398233916298376238148+0.4172044837492511998055405636058771433696i";

class Views : public TruthTest {
 protected:
  static Scene seen(const char* formula, const char* centre, const char* width, double degrees,
                    Projection projection = Projection::kPlane) {
    Scene scene = scene_of(formula, centre, width, {640, 360});
    scene.view.rotation = degrees;
    scene.view.projection = projection;
    return scene;
  }
};
INSTANTIATE_TEST_SUITE_P(On, Views, EveryBackend::each_device(), EveryBackend::name_of);

TEST_P(Views, AreTrueWhenRotatedAtAnyDepth) {
  expect_true_pixels(seen("z^3-1", "0.2i", "4", 33), 60);
  expect_true_pixels(seen("z^3-1", kOnBoundary, "1e-9", -100.5), 40);
  expect_true_pixels(seen("z^3-1", kOnBoundary, "1e-30", 3690), 40);
  expect_true_pixels(seen("z^3-1", "0", "1e-50", 200), 20);
}

TEST_P(Views, AreTrueInTheInvertedPlane) {
  for (const auto& [centre, width] : {std::pair{"0", "5"},
                                      {"0", "1e-12"},
                                      {"0.3-2i", "1e4"},
                                      {"-1.259921049894873164767210607278228350570251", "1e-3"},
                                      {"-1.259921049894873164767210607278228350570251", "1e-25"}}) {
    expect_true_pixels(seen("z^3-1", centre, width, 20, Projection::kInverted), 30);
  }
}

TEST_P(Views, AreTrueOnTheSphere) {
  for (const auto& [centre, width] : {std::pair{"0", "1.7"},
                                      {"-3+i", "1.7"},
                                      {"1e9i", "0.1"},
                                      {kOnBoundary, "1e-3"},
                                      {kOnBoundary, "1e-25"}}) {
    expect_true_pixels(seen("z^3-1", centre, width, -70, Projection::kSphere), 30);
  }
}

TEST_P(Views, ShowNothingBesideTheSphere) {
  const Scene scene = seen("z^3-1", "1", "8", 0, Projection::kSphere);
  const Image image = paint_frame(backend(), Planner().plan(scene)).image;
  const auto pixel = [&](int x) { return image.pixels.at(180 * 640 + x); };
  // Its radius is 80 pixels.
  EXPECT_EQ(pixel(402), image.pixels.front());
  EXPECT_EQ(pixel(237), image.pixels.back());
  EXPECT_GT(difference(pixel(320), pixel(402)), 60);
}

}  // namespace
}  // namespace basins
