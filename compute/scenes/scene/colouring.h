#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/decimal.h"
#include "compute/kernel/shading.h"

namespace basins {

/// 8-bit sRGB.
struct Colour {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;

  /// Reads "#1a2b3c" or "#abc". Throws InputError.
  static Colour parse(std::string_view text);
  [[nodiscard]] std::string to_string() const;

  bool operator==(const Colour&) const = default;
};

struct GradientStop {
  /// From 0 to 1.
  double place = 0;
  Colour colour;

  bool operator==(const GradientStop&) const = default;
};

/// Stops in order, between which light is mixed. The last leads round to the first; but a gradient
/// with different colours at 0 and at 1 is run there and back, so that it has no seam.
using Gradient = std::vector<GradientStop>;

inline constexpr std::size_t kMaxPaletteEntries = 4096;

struct Palette {
  /// A built-in one's, which fills in what is empty below. With both given it is only a name.
  std::string name = "classic";
  /// For the first roots; the others get colours in between.
  std::vector<Colour> colours;
  Gradient gradient;
  /// By colour number, in place of the palette's.
  std::map<int, Colour> picked;

  bool operator==(const Palette&) const = default;
};

using kernel::Blend;
using kernel::Look;
using kernel::Transfer;
using kernel::TrapShape;
/// For fixed points that are no roots, cycles, escape and undecided orbits. kAuto is dark beside
/// attracting roots, and the palette's full colours where no root attracts.
enum class LimitColours : std::uint8_t { kAuto, kDark, kFull };

inline constexpr int kMaxStripes = 32;
/// In laps a second, either way.
inline constexpr double kMaxCycling = 10;

/// One look with its controls. Lengths are relative, so it suits any picture size.
struct Layer {
  Look look = Look::kRoots;
  /// How soon a basin darkens towards its boundary.
  double contrast = 1;
  /// How many laps of the gradient the step counts or a texture make, and where they begin.
  double density = 1;
  double shift = 0;
  /// Where the lamp stands, in degrees from the right towards the top.
  double lamp = 135;
  double relief = 0.85;
  /// In pixels of a picture that is 1920 wide.
  double line_width = 2;
  TrapShape trap = TrapShape::kRing;
  double trap_size = 0.6;
  /// Empty for the middle of the roots.
  std::optional<DecimalComplex> trap_center;
  int stripes = 4;
  Transfer transfer = Transfer::kLog;

  // The first layer has none of these three.
  /// Empty for the palette's. Else it also takes the place of the roots' colours.
  Gradient gradient;
  Blend blend = Blend::kNormal;
  double opacity = 1;

  [[nodiscard]] bool runs_through_gradient() const {
    return look == Look::kSteps || look >= Look::kTraps;
  }
  bool operator==(const Layer&) const = default;
};

/// All of a scene that decides its colours.
struct Colouring {
  /// From the bottom up: at least one, and at most kernel::kMostLayers.
  std::vector<Layer> layers{Layer()};
  Palette palette;
  LimitColours limit_colours = LimitColours::kAuto;
  /// If present, the hue of an attractor without a number is the scalar product of its place with
  /// this, in turns. A parameter plane gives its own to the picture beside it.
  std::optional<DecimalComplex> hue_turns;
  /// How fast the gradients run, in the window and in films, in laps a second.
  double cycling = 0;

  [[nodiscard]] Layer& base() { return layers.front(); }
  [[nodiscard]] const Layer& base() const { return layers.front(); }
  [[nodiscard]] bool cycles() const;
  /// With every gradient moved on.
  [[nodiscard]] Colouring cycled(double laps) const;
  bool operator==(const Colouring&) const = default;
};

/// One of a Layer's numbers, as scene files, options, sliders and films know it.
struct LayerNumber {
  using Member = double Layer::*;

  std::string_view key;
  Member member;
  double least;
  double most;
  std::string_view help;
};
const std::vector<LayerNumber>& layer_numbers();

/// In the order of the enumerations.
const std::vector<std::string_view>& look_names();
const std::vector<std::string_view>& trap_names();
const std::vector<std::string_view>& transfer_names();
const std::vector<std::string_view>& blend_names();
const std::vector<std::string_view>& limit_colours_names();

// The text forms: "#ff0000 #00ff00", "0 #000000, 0.5 #ffffff" and "2 #ff0000, 7 #00ff00". The
// readers throw InputError.
std::vector<Colour> parse_colours(std::string_view text);
Gradient parse_gradient(std::string_view text);
std::map<int, Colour> parse_picked_colours(std::string_view text);
std::string to_string(const std::vector<Colour>& colours);
std::string to_string(const Gradient& gradient);
std::string to_string(const std::map<int, Colour>& picked);

/// Throws InputError for a number out of its range, or an unknown palette.
void validate(const Colouring& colouring);

}  // namespace basins
