#include "compute/scenes/variation/variation.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "compute/scenes/colour/palette.h"
#include "compute/scenes/scene/gallery.h"
#include "compute/scenes/scene/scene_iteration.h"
#include "compute/scenes/scene/scene_text.h"
#include "compute/scenes/variation/dealing.h"

namespace basins {
namespace {

Scene variation_of(const Scene& scene, std::uint32_t seed) {
  const std::shared_ptr<const Formula> formula = read_formula(scene);
  const auto& solved = formula->solved;
  return varied(scene, solved ? written_roots(*solved) : std::vector<WrittenRoot>(), seed);
}

TEST(Dealing, GivesGradientsOfManyShapesAndTones) {
  std::set<int> darkest;
  std::set<int> peaks;
  for (std::uint32_t seed = 0; seed < 32; ++seed) {
    const Palette palette = dealt_palette(seed);
    std::vector<double> lightness;
    for (const GradientStop& stop : palette.gradient) {
      lightness.push_back(to_oklch(stop.colour).lightness);
    }
    int rises = 0;
    for (std::size_t k = 2; k < lightness.size(); ++k) {
      rises += lightness[k - 2] < lightness[k - 1] && lightness[k - 1] >= lightness[k] ? 1 : 0;
    }
    peaks.insert(rises);
    darkest.insert(static_cast<int>(10 * std::ranges::min(lightness)));
    EXPECT_EQ(parse_gradient(to_string(palette.gradient)), palette.gradient);
  }
  EXPECT_GE(darkest.size(), 5);
  EXPECT_GE(peaks.size(), 3);
}

TEST(Variations, DifferAndStayValidOverManyGenerations) {
  for (const char* name : {"cubic", "nova", "julia", "sine", "mandelbrot", "deep", "libration"}) {
    Scene scene = gallery_scene(name);
    std::set<std::string> seen{scene_to_text(scene)};
    for (std::uint32_t seed = 0; seed < 30; ++seed) {
      scene = variation_of(scene, seed);
      EXPECT_TRUE(seen.insert(scene_to_text(scene)).second) << name << seed;
      EXPECT_EQ(scene_from_text(scene_to_text(scene)), scene);
    }
  }
}

TEST(Variations, MoveRootsButNotThoseOfACloseUp) {
  const Scene moved = variation_of({}, 3);
  EXPECT_EQ(moved.colouring, Colouring());
  EXPECT_EQ(read_formula(moved)->solved.value().roots.size(), 3);
  EXPECT_NE(moved.formula, Scene().formula);
  EXPECT_EQ(variation_of(gallery_scene("deep"), 3).formula, gallery_scene("deep").formula);
}

}  // namespace
}  // namespace basins
