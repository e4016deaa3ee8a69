#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/image.h"
#include "compute/formulas/formula/formula.h"
#include "compute/kernel/termination.h"
#include "compute/scenes/scene/colouring.h"
#include "compute/scenes/scene/view.h"

namespace basins {

inline constexpr int kMaxSide = 200'000;
inline constexpr int kMaxStepLimit = 1'000'000;
inline constexpr int kMaxSamples = 256;
inline constexpr double kMaxSeconds = 1e6;
inline constexpr int kMaxColourNumber = 9999;
/// Its square is still a double.
inline constexpr double kMaxEscapeRadius = 1e150;

using kernel::StopRule;

enum class Precision : std::uint8_t { kAuto, kFloat, kDouble };

/// How much of the window the dynamical plane gets beside a parameter plane.
enum class Beside : std::uint8_t { kHalf, kInset, kHidden };

/// What the window shows along with a picture.
struct SecondPane {
  /// A built-in method whose picture stands beside it, or nothing.
  std::string method;
  /// Of the dynamical plane that stands beside a parameter plane.
  View view;
  Beside room = Beside::kHalf;
  /// The start of an orbit that is drawn over the dynamical plane.
  std::optional<DecimalComplex> pin;

  bool operator==(const SecondPane&) const = default;
};

enum class Easing : std::uint8_t { kSteady, kSmooth, kIn, kOut };
/// In the order of Easing.
const std::vector<std::string_view>& easing_names();

/// What a scene does as a keyframe of a film. Times are in seconds.
struct Timing {
  /// How long the film rests on it.
  double hold = 0;
  /// How long the leg to the next keyframe takes; empty for a comfortable speed.
  std::optional<double> leg_seconds;
  /// Whether that leg gathers speed, slows down, or both.
  Easing easing = Easing::kSteady;

  bool operator==(const Timing&) const = default;
};

/// What is drawn over a picture, for a lesson.
struct Marks {
  /// The pinned one.
  bool orbit = false;
  bool axes = false;
  bool roots = false;
  bool poles = false;
  bool critical_points = false;
  bool cycles = false;

  [[nodiscard]] bool has_landmarks() const { return poles || critical_points || cycles; }
  [[nodiscard]] Marks operator|(const Marks& other) const {
    return {orbit || other.orbit,
            axes || other.axes,
            roots || other.roots,
            poles || other.poles,
            critical_points || other.critical_points,
            cycles || other.cycles};
  }
  bool operator==(const Marks&) const = default;
};

/// What people have written about a scene.
struct Caption {
  std::string title;
  std::string description;
  /// The comments of its file: whole lines, with their marks and their ends.
  std::string comments;

  bool operator==(const Caption&) const = default;
};

/// Everything that determines a picture, and what goes with it.
struct Scene {
  std::string formula = "z^3 - 1";
  /// Whether the formula is itself the map that is iterated. The method then has no effect.
  bool is_map = false;
  /// The name of a built-in method, or what the one in method_text is called.
  std::string method = "newton";
  /// The source of a user's method; empty for a built-in one.
  std::string method_text;
  /// Of the formula and the method. The method's have defaults, and those of neither are ignored.
  Parameters parameters;
  /// The parameter that the pixel stands for; empty where the pixel is the orbit's start.
  std::string plane;
  /// In such a plane, the start; see PixelParameter.
  std::string start;

  View view;
  Size size{1920, 1080};
  Grid grid = Grid::kCentres;

  // Each of these chooses itself unless it is given.
  StopRule stop = StopRule::kAuto;
  std::optional<double> tolerance;
  std::optional<int> max_steps;
  /// An orbit has escaped at the first iterate whose modulus is above this.
  std::optional<double> escape;
  Precision precision = Precision::kAuto;

  /// At most this many samples a pixel; they are spent where neighbouring pixels differ.
  int samples = 16;
  /// Whether each pixel's orbit is followed, even where a cell could be filled from its corners.
  bool every_pixel = false;
  /// For each root, the number of its colour in the palette. Roots past its end take the lowest
  /// numbers that are free.
  std::vector<int> root_colours;
  Colouring colouring;
  SecondPane second_pane;
  /// Those that a saved picture has.
  Marks marks;
  Timing timing;
  Caption caption;

  [[nodiscard]] bool has_plane() const { return !plane.empty(); }
  /// Whether the window shows a second picture.
  [[nodiscard]] bool has_second_pane() const {
    return has_plane() ? second_pane.room != Beside::kHidden : !second_pane.method.empty();
  }
  [[nodiscard]] bool has_inset() const { return has_plane() && second_pane.room == Beside::kInset; }
  /// Whether the two pictures stand side by side.
  [[nodiscard]] bool is_split() const { return has_second_pane() && !has_inset(); }
  [[nodiscard]] bool has_plain_newton() const {
    return !is_map && method == "newton" && method_text.empty();
  }
  /// What tables and captions call the iteration.
  [[nodiscard]] std::string method_name() const { return is_map ? "map" : method; }
  [[nodiscard]] Viewport viewport() const { return {view, size, grid}; }
  bool operator==(const Scene&) const = default;
};

/// Without the shifts that change by themselves.
Scene without_cycle(Scene scene);

/// Throws InputError if a setting is past its limit. The formula is left to read_formula().
void validate(const Scene& scene);

/// For a scene that is a starting point, and whose caption would not describe what it becomes.
inline Scene without_caption(Scene scene) {
  scene.caption = {};
  return scene;
}

/// Makes the formula a map, and drops the settings that only a search for roots can have.
void make_map(Scene& scene);

/// A view that shows all the roots in a picture of this size, with room around them. For a
/// map, or a formula that is not a polynomial, a fixed view about 0.
View framing_view(const Formula& formula, Size size);

/// The first view in a projection, where `framing` is that of the plane.
View projected_view(const View& framing, Projection projection, Size size);

}  // namespace basins
