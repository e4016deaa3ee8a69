#include "compute/scenes/colour/ramps.h"

#include <gtest/gtest.h>

#include "compute/kernel/termination.h"
#include "compute/scenes/colour/palette.h"
#include "compute/scenes/scene/palettes.h"
#include "tests/support.h"

namespace basins {
namespace {

TEST(Colours, ARootsRampPassesThroughItsOwnColour) {
  for (const char* text : {"#ff0000", "#203060", "#f0f0c0", "#808080"}) {
    Palette palette = filled({});
    palette.picked[1] = Colour::parse(text);
    const std::vector<Rgba8> ramps = make_ramps({palette, {1}}).colours;
    const auto ramp =
        std::span(ramps).subspan(kernel::kFailureCount * kernel::kShades, kernel::kShades);
    const auto from_own = [&](Rgba8 shade) {
      return difference(shade, to_rgba(palette.picked[1]));
    };
    EXPECT_LE(from_own(std::ranges::min(ramp, {}, from_own)), 14) << text;
  }
}

/// Machado, Oliveira and Fernandes' matrices for the lack of either cone, on linear light.
TEST(Colours, TheClearPaletteStaysDistinctWithoutRedOrGreenCones) {
  using Matrix = std::array<std::array<float, 3>, 3>;
  constexpr Matrix kProtan{
      {{0.152F, 1.053F, -0.205F}, {0.115F, 0.786F, 0.099F}, {-0.004F, -0.048F, 1.052F}}};
  constexpr Matrix kDeutan{
      {{0.367F, 0.861F, -0.228F}, {0.280F, 0.673F, 0.047F}, {-0.012F, 0.043F, 0.969F}}};
  for (const Matrix& matrix : {kProtan, kDeutan}) {
    std::vector<Rgba8> seen;
    for (const Colour colour : filled({"clear"}).colours) {
      const Light light = to_light(colour);
      const auto row = [&](int k) {
        return matrix[k][0] * light.red + matrix[k][1] * light.green + matrix[k][2] * light.blue;
      };
      const Rgba8 shown = to_rgba(to_colour({row(0), row(1), row(2)}));
      for (const Rgba8 other : seen) {
        EXPECT_GT(difference(shown, other), 50) << colour.to_string();
      }
      seen.push_back(shown);
    }
  }
}

TEST(Colours, LightIsMixedLinearlyAndEveryLevelSurvives) {
  EXPECT_EQ(mix(Colour{0, 0, 0}, Colour{255, 255, 255}, 0.5), (Colour{188, 188, 188}));
  for (int level = 0; level < 256; ++level) {
    const Colour grey{static_cast<std::uint8_t>(level), 0, 255};
    EXPECT_EQ(to_colour(to_light(grey)), grey);
    EXPECT_NEAR(to_rgb16(to_light(grey)).red, 257 * level, 1);
  }
}

}  // namespace
}  // namespace basins
