#include "compute/scenes/variation/dealing.h"

#include <array>
#include <numbers>
#include <vector>

#include "compute/scenes/colour/palette.h"
#include "compute/scenes/variation/chance.h"

namespace basins {
namespace {

/// From the first hue, in degrees.
using Scheme = std::array<double, 6>;
constexpr std::array<Scheme, 6> kSchemes{{{0, 120, 240, 40, 160, 280},
                                          {0, 150, 210, 35, 180, 300},
                                          {0, 180, 30, 205, 330, 155},
                                          {0, 50, 190, 100, 230, 320},
                                          {0, 40, 80, 20, 320, 110},
                                          {0, 20, 180, 340, 10, 200}}};

enum class Shape : std::uint8_t { kWave, kLoop, kBands, kPeaks, kSaw };

/// A kind of palette: its gradient's shape, and the ranges of its tones.
struct Mood {
  Shape shape;
  double darkest;
  double lightest;
  double chroma;
  /// The roots' lightness lies between these.
  std::array<double, 2> roots;
};
constexpr std::array kMoods{
    // Jewels, pastels, enamel, neon, earths, a spectrum, metals, and ink on paper.
    Mood{Shape::kWave, 0.14, 0.8, 0.2, {0.5, 0.68}},
    Mood{Shape::kLoop, 0.78, 0.95, 0.075, {0.82, 0.92}},
    Mood{Shape::kBands, 0.3, 0.94, 0.15, {0.55, 0.9}},
    Mood{Shape::kPeaks, 0.1, 0.85, 0.28, {0.66, 0.86}},
    Mood{Shape::kSaw, 0.28, 0.86, 0.07, {0.55, 0.8}},
    Mood{Shape::kLoop, 0.5, 0.85, 0.2, {0.66, 0.84}},
    Mood{Shape::kWave, 0.2, 0.97, 0.06, {0.6, 0.85}},
    Mood{Shape::kPeaks, 0.96, 0.35, 0.13, {0.62, 0.92}}};

Gradient dealt_gradient(const Mood& mood, const Scheme& hues, Chance& chance) {
  const int parts = mood.shape == Shape::kBands ? 4 + chance.below(4) : 2 + chance.below(2);
  const double direction = chance.below(2) == 0 ? 1 : -1;
  Gradient gradient;
  for (int part = 0; part < parts; ++part) {
    const double hue = hues.at(part % hues.size());
    // `place` runs from 0 to 1 within the part, and `tone` from its darkest to its lightest.
    const auto add = [&](double place, double tone, double vividness, double own_hue) {
      gradient.push_back({std::round(1000 * (part + place) / parts) / 1000,
                          in_gamut(std::lerp(mood.darkest, mood.lightest, tone),
                                   vividness * mood.chroma, own_hue)});
    };
    switch (mood.shape) {
      case Shape::kWave:
        add(0, 0, 0.5, hue - 40);
        add(0.25, 0.5, 1, hue - 15);
        add(0.5, chance.between(0.75, 1), 0.7, hue + 20);
        add(0.75, 0.5, 1, hue + 40);
        break;
      case Shape::kLoop:
        for (const double place : {0.0, 0.25, 0.5, 0.75}) {
          const double turns = (part + place) / parts;
          add(place, 0.5 - 0.5 * std::cos(2 * std::numbers::pi * place), 1,
              hues.front() + direction * 360 * turns);
        }
        break;
      case Shape::kBands: {
        const double tone = part % 2 == 0 ? chance.between(0, 0.4) : chance.between(0.6, 1);
        add(0, tone, 1, hue);
        add(0.94, tone, 1, hue);
        break;
      }
      case Shape::kPeaks:
        add(0, 0, 0.15, hue);
        add(0.3, 0.15, 0.4, hue - 20);
        add(0.5, 1, 1, hue);
        add(0.7, 0.15, 0.4, hue + 20);
        break;
      case Shape::kSaw:
        add(0, 0, 0.8, hue - 25);
        add(0.45, 0.55, 1.3, hue);
        add(0.92, 1, 0.6, hue + 25);
        break;
    }
  }
  return gradient;
}

}  // namespace

Palette dealt_palette(std::uint32_t seed) {
  Chance chance(seed);
  const Mood& mood = kMoods.at(seed % kMoods.size());
  Scheme hues = chance.one_of(kSchemes);
  const double first = chance.between(0, 360);
  Palette palette{.name = "dealt"};
  for (std::size_t k = 0; k < hues.size(); ++k) {
    hues.at(k) += first + chance.between(-10, 10);
    // Roots whose hues are alike must differ in lightness.
    constexpr Scheme kTones{0.5, 1, 0, 0.8, 0.2, 0.6};
    palette.colours.push_back(
        in_gamut(std::lerp(mood.roots[0], mood.roots[1], kTones.at(k)), mood.chroma, hues.at(k)));
  }
  palette.gradient = dealt_gradient(mood, hues, chance);
  return palette;
}

}  // namespace basins
