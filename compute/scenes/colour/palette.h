#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "compute/scenes/colour/srgb.h"
#include "compute/scenes/scene/colouring.h"
#include "compute/scenes/scene/scene.h"

namespace basins {

/// With less chroma where sRGB cannot show it all.
Colour in_gamut(double lightness, double chroma, double hue);

/// At a place from 0 to 1 among the stops.
Light light_among_stops(const Gradient& gradient, double place);
/// At a place from 0 to 1 in a lap, which may lead there and back.
Light light_in_lap(const Gradient& gradient, double place);

/// The fewest stops that follow these, which lie close together, to within a level or two.
Gradient simplified(const Gradient& gradient);

/// The colour number of each of `root_count` roots: the scene's own, filled up with free ones.
std::vector<int> root_colour_numbers(const Scene& scene, std::size_t root_count);

/// Gives a palette's colour for any number.
class RootColours {
 public:
  /// Throws InputError for an unknown name.
  explicit RootColours(const Palette& palette);

  [[nodiscard]] Colour of(int number) const;
  /// On a loop through the palette's colours in the order of their hues.
  [[nodiscard]] Oklch on_circle(double turns) const;

 private:
  Palette palette_;
  std::vector<Oklch> by_hue_;
};

/// A palette whose roots take the gradient's most distinct colours.
Palette palette_from_gradient(std::string name, Gradient gradient);

/// This share of the way from one to the other, round the circle of hues.
Colour blend(Colour from, Colour to, double share);
Gradient blend(const Gradient& from, const Gradient& to, double share);
/// The same for the first `numbers` colour numbers.
Palette blend(const Palette& from, const Palette& to, double share, int numbers);

}  // namespace basins
