#include "app/export/marks.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <span>

#include "base/formatted.h"
#include "base/typesetting.h"
#include "compute/measures/analysis/digits.h"
#include "compute/scenes/scene/scene_iteration.h"
#include "compute/scenes/scene/ticks.h"

namespace basins {
namespace {

constexpr double kMarkRadius = 6;
constexpr int kCornersOfCircle = 24;
constexpr Rgba8 kInkOfGrid = 0x28ffffff;
constexpr Rgba8 kInkOfCycle = 0xfff8b48a;
constexpr Rgba8 kInkOfPin = 0xff8ce2ff;
/// More labels than this would hide the picture.
constexpr std::size_t kMostLabels = 30;

void label_above(Drawing& drawing, PixelPosition place, std::string text) {
  if (!text.empty() && drawing.shows(place)) {
    drawing.add(
        Drawing::Tag{std::move(text), drawing.shifted(place, 0, -2 * kMarkRadius), {0.5, 1}});
  }
}

std::vector<PixelPosition> places_of(const Drawing& drawing, std::span<const Ball> points) {
  std::vector<PixelPosition> places(points.size());
  std::ranges::transform(points, places.begin(),
                         [&](const Ball& z) { return drawing.place_of(z); });
  return places;
}

/// Calls mark(place) for those in sight, and labels them with words(zero) if they are few.
template <class Mark, class Words>
void mark_zeros(Drawing& drawing, std::span<const Zero> zeros, const Mark& mark,
                const Words& words) {
  std::vector<std::pair<PixelPosition, const Zero*>> in_sight;
  for (const Zero& zero : zeros) {
    if (const PixelPosition place = drawing.place_of(zero.value); drawing.shows(place)) {
      in_sight.emplace_back(place, &zero);
    }
  }
  for (const auto& [place, zero] : in_sight) {
    mark(place);
    label_above(drawing, place, in_sight.size() <= kMostLabels ? words(*zero) : "");
  }
}

void mark_cycle(Drawing& drawing, const std::vector<Ball>& cycle) {
  std::vector<PixelPosition> places = places_of(drawing, cycle);
  places.push_back(places.front());
  drawing.line(places, kInkOfCycle, 1);
  for (const PixelPosition place : places) {
    drawing.disc(place, 3.5, kInkOfCycle);
  }
  const auto first =
      std::ranges::find_if(places, [&](PixelPosition at) { return drawing.shows(at); });
  if (first != places.end()) {
    label_above(drawing, *first,
                cycle.size() == 1 ? "false fixed point" : formatted("period {}", cycle.size()));
  }
}

/// The two axes and the unit circle, and the six points in which they meet.
void mark_curved_axes(Drawing& drawing) {
  constexpr int kPoints = 180;
  constexpr double kInfinite = 1e30;
  std::array<std::vector<Ball>, 3> circles;
  for (int k = 0; k <= kPoints; ++k) {
    const double angle = 2 * std::numbers::pi * k / kPoints;
    const double along = k == 0 || k == kPoints ? 0 : std::tan(angle / 2);
    circles[0].emplace_back(along);
    circles[1].emplace_back(std::complex(0.0, along));
    circles[2].emplace_back(std::polar(1.0, angle));
  }
  for (const std::vector<Ball>& circle : circles) {
    drawing.line(places_of(drawing, circle), kInk, 1);
  }
  using Named = std::pair<std::complex<double>, const char*>;
  for (const auto& [point, name] :
       {Named{0, "0"}, {1, "1"}, {-1, "−1"}, {{0, 1}, "i"}, {{0, -1}, "−i"}, {kInfinite, "∞"}}) {
    if (const PixelPosition place = drawing.place_of(Ball(point)); drawing.shows(place)) {
      drawing.add(Drawing::Tag{name, drawing.shifted(place, 4, 4), {}});
    }
  }
}

}  // namespace

void mark_axes(Drawing& drawing, double covered_left, double covered_bottom) {
  constexpr double kSpacing = 90;
  const Viewport& viewport = drawing.viewport();
  if (viewport.view.is_curved()) {
    mark_curved_axes(drawing);
    return;
  }
  // They are laid out in the upright cover, and turned from there.
  const Viewport cover = viewport.upright_cover();
  const std::complex<double> turn = viewport.view.flat().turn();
  const auto turned = [&](double x, double y) {
    const std::complex<double> way =
        std::complex(x - cover.middle().x, y - cover.middle().y) * turn;
    return PixelPosition{viewport.middle().x + way.real(), viewport.middle().y + way.imag()};
  };
  const double width = cover.size.width;
  const double height = cover.size.height;
  const PixelPosition origin = cover.position_of({});
  // Labels follow the axes, or else the edges; in a rotated view, the middle lines.
  const bool is_upright = turn == 1.0;
  double row = is_upright ? height - covered_bottom - 28 * drawing.unit() : cover.middle().y;
  double column = is_upright ? covered_left : cover.middle().x;
  if (origin.y >= 0 && origin.y <= height) {
    drawing.line({turned(0, origin.y), turned(width, origin.y)}, kInk, 1);
    row = is_upright ? std::min(origin.y, row) : origin.y;
  }
  if (origin.x >= 0 && origin.x <= width) {
    drawing.line({turned(origin.x, 0), turned(origin.x, height)}, kInk, 1);
    column = is_upright ? std::max(origin.x, column) : origin.x;
  }
  const auto tag = [&](const std::string& label, PixelPosition place) {
    drawing.add(Drawing::Tag{typeset(label), drawing.shifted(place, 4, 4), {}});
  };
  const Ticks ticks = ticks_of(cover, kSpacing * drawing.unit());
  for (const auto& [x, label] : ticks.real) {
    drawing.add(Drawing::Stroke{{turned(x, 0), turned(x, height)}, kInkOfGrid, drawing.unit()});
    tag(label, turned(x, row));
  }
  for (const auto& [y, label] : ticks.imaginary) {
    drawing.add(Drawing::Stroke{{turned(0, y), turned(width, y)}, kInkOfGrid, drawing.unit()});
    if (std::abs(y - row) > 24 * drawing.unit()) {
      tag(label, turned(column, y));
    }
  }
}

void mark_roots(Drawing& drawing, const ViewRoots& found, bool with_labels) {
  // Marks shrink as they multiply, so that they do not hide the picture.
  const double radius = found.roots.size() > kMostLabels ? kMarkRadius / 2 : kMarkRadius;
  mark_zeros(
      drawing, found.roots,
      [&](PixelPosition at) { drawing.polygon(at, radius, kCornersOfCircle); },
      [&](const Zero& root) -> std::string {
        if (!with_labels) {
          return root.multiplicity > 1 ? formatted("×{}", root.multiplicity) : "";
        }
        return typeset(brief_digits(root.value, 4).to_string()) +
               (root.multiplicity > 1 ? formatted(", multiplicity {}", root.multiplicity) : "");
      });
}

void mark_landmarks(Drawing& drawing, const Landmarks& landmarks, const Marks& shown) {
  const auto cross = [&](PixelPosition at) {
    constexpr double kArm = 0.8 * kMarkRadius;
    for (const double rise : {kArm, -kArm}) {
      drawing.line({drawing.shifted(at, -kArm, -rise), drawing.shifted(at, kArm, rise)}, kInk,
                   1.75);
    }
  };
  if (shown.poles) {
    mark_zeros(drawing, landmarks.poles, cross, [](const Zero& pole) {
      return pole.multiplicity > 1 ? formatted("pole of order {}", pole.multiplicity) : "";
    });
  }
  if (shown.critical_points) {
    mark_zeros(
        drawing, landmarks.free_critical_points,
        [&](PixelPosition at) { drawing.polygon(at, kMarkRadius + 3, 3); },
        [](const Zero&) { return std::string(); });
  }
  if (shown.cycles) {
    for (const std::vector<Ball>& cycle : landmarks.cycles) {
      mark_cycle(drawing, cycle);
    }
  }
}

void mark_orbit(Drawing& drawing, const TracedOrbit& orbit, bool is_pinned) {
  constexpr std::size_t kMostDrawn = 1000;
  constexpr std::size_t kMostNumbered = 12;
  const Rgba8 colour = is_pinned ? kInkOfPin : kInk;
  const std::size_t count = orbit.iterates.size();
  const std::size_t first = count - std::min(count, kMostDrawn);
  std::vector<PixelPosition> places = places_of(drawing, std::span(orbit.iterates).subspan(first));
  for (std::size_t k = 1; k < places.size(); ++k) {
    // Laps of a cycle would only thicken its lines.
    const auto lap = static_cast<std::size_t>(orbit.end.period);
    const bool repeats = lap > 0 && k > lap && distance(places[k], places[k - lap]) < 0.5 &&
                         distance(places[k - 1], places[k - 1 - lap]) < 0.5;
    if (!repeats) {
      drawing.line({places[k - 1], places[k]}, colour, is_pinned ? 1.75 : 1.25);
    }
  }
  places.insert(places.begin(), first > 0 ? 1 : 0, drawing.place_of(orbit.iterates.front()));
  for (std::size_t k = 0; k < places.size(); ++k) {
    drawing.disc(places[k], k == 0 ? 5 : 3, colour);
  }
  const std::size_t numbered = is_pinned && first == 0 ? std::min(count, kMostNumbered) : 0;
  for (std::size_t k = 0; k < numbered; ++k) {
    const auto crowds = [&](PixelPosition earlier) {
      return distance(earlier, places[k]) < 20 * drawing.unit();
    };
    if (drawing.shows(places[k]) && std::ranges::none_of(std::span(places).first(k), crowds)) {
      drawing.add(Drawing::Tag{std::to_string(k), drawing.shifted(places[k], 6, -6), {0, 1}});
    }
  }
}

void mark_tangents(Drawing& drawing, const Polynomial& polynomial, double start) {
  constexpr int kPoints = 200;
  constexpr int kSteps = 4;
  // The graph is drawn this much lower than it is, so that it fits.
  constexpr double kFlattening = 0.2;
  const auto on_graph = [&](double x) {
    const auto [f, slope] = polynomial.evaluate(Ball(x), FLINT_BITS);
    return drawing.place_of(Ball({x, kFlattening * f.to_complex().real()}));
  };
  const View view = drawing.viewport().upright_cover().view;
  std::vector<PixelPosition> graph;
  for (int k = 0; k <= kPoints; ++k) {
    graph.push_back(on_graph(view.center.re.to_double() +
                             view.width.to_double() * (k / (kPoints + 0.0) - 0.5)));
  }
  drawing.line(graph, kInk, 2.5);
  double x = start;
  for (int step = 0; step < kSteps && std::isfinite(x); ++step) {
    const auto [f, slope] = polynomial.evaluate(Ball(x), FLINT_BITS);
    const double next = x - divide(f, slope, FLINT_BITS).to_complex().real();
    drawing.line({drawing.place_of(Ball(x)), on_graph(x)}, kInk, 1);
    drawing.line({on_graph(x), drawing.place_of(Ball(next))}, kInkOfPin, 2);
    drawing.disc(on_graph(x), 3, kInkOfPin);
    x = next;
  }
}

Drawing marks_of(const Scene& scene, const std::stop_token& stop) {
  // In units.
  constexpr double kLongerSide = 1100;
  const Marks& marks = scene.marks;
  Drawing drawing(scene.viewport(),
                  std::max(std::max(scene.size.width, scene.size.height) / kLongerSide, 1.0));
  if (marks.axes) {
    mark_axes(drawing);
  }
  // The others lie in the plane of z.
  if (scene.has_plane() || marks == Marks{.axes = marks.axes}) {
    return drawing;
  }
  const std::shared_ptr<const Formula> formula = read_formula(scene, stop);
  const Iteration iteration = iteration_of(scene, formula);
  if (marks.roots && !scene.is_map) {
    mark_roots(drawing, roots_in_view(formula, scene.viewport(), kMostMarkedRoots, stop), true);
  }
  if (marks.has_landmarks()) {
    mark_landmarks(drawing, find_landmarks(iteration, scene.viewport(), stop), marks);
  }
  if (const auto& pin = scene.second_pane.pin; marks.orbit && pin) {
    mark_orbit(drawing, trace_orbit(iteration, scene, *pin, steps_worth_tracing(scene.view), stop),
               true);
  }
  return drawing;
}

}  // namespace basins
