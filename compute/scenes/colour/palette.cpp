#include "compute/scenes/colour/palette.h"

#include <algorithm>
#include <cmath>
#include <complex>
#include <numbers>
#include <set>
#include <utility>

#include "compute/scenes/scene/palettes.h"

namespace basins {
namespace {

bool lies_between(const GradientStop& from, const GradientStop& stop, const GradientStop& to) {
  if (to.place == from.place) {
    return false;
  }
  const Colour mixed =
      mix(from.colour, to.colour, (stop.place - from.place) / (to.place - from.place));
  return std::max({std::abs(mixed.red - stop.colour.red), std::abs(mixed.green - stop.colour.green),
                   std::abs(mixed.blue - stop.colour.blue)}) <= 1;
}

constexpr double kGoldenTurn = 0.381966011;

/// Round the circle of hues, since the straight way between opposite ones leads through grey.
/// `turn` is the way that a neighbouring colour took, in degrees, and becomes this one's.
Colour blend_by_hue(Colour from, Colour to, double share, double& turn) {
  constexpr double kNearlyGrey = 0.03;
  constexpr double kLongestTurn = 300;
  const Oklch a = to_oklch(from);
  const Oklch b = to_oklch(to);
  const double near_last = turn + std::remainder(b.hue - a.hue - turn, 360);
  const bool follows =
      std::min(a.chroma, b.chroma) > kNearlyGrey && std::abs(near_last) < kLongestTurn;
  turn = follows ? near_last : std::remainder(near_last, 360);
  // A grey has no hue to start from.
  const double pull = share * std::min(b.chroma, kNearlyGrey);
  const double hold = (1 - share) * std::min(a.chroma, kNearlyGrey);
  return in_gamut(std::lerp(a.lightness, b.lightness, share), std::lerp(a.chroma, b.chroma, share),
                  a.hue + turn * pull / std::max(pull + hold, 1e-9));
}

double perceived_distance(const Oklch& a, const Oklch& b) {
  constexpr double kRadians = std::numbers::pi / 180;
  return std::hypot(a.lightness - b.lightness, std::abs(std::polar(a.chroma, kRadians * a.hue) -
                                                        std::polar(b.chroma, kRadians * b.hue)));
}

}  // namespace

Colour in_gamut(double lightness, double chroma, double hue) {
  return to_colour(
      to_light(Oklch{lightness, std::min(chroma, greatest_chroma(lightness, hue)), hue}));
}

Light light_among_stops(const Gradient& gradient, double place) {
  const auto after = std::ranges::upper_bound(gradient, place, {}, &GradientStop::place);
  GradientStop from = after == gradient.begin() ? gradient.back() : *std::prev(after);
  GradientStop to = after == gradient.end() ? gradient.front() : *after;
  from.place -= after == gradient.begin() ? 1 : 0;
  to.place += after == gradient.end() ? 1 : 0;
  const double share = to.place > from.place ? (place - from.place) / (to.place - from.place) : 0;
  return mix(to_light(from.colour), to_light(to.colour), share);
}

Light light_in_lap(const Gradient& gradient, double place) {
  const bool turns_back = gradient.front().place == 0 && gradient.back().place == 1 &&
                          gradient.front().colour != gradient.back().colour;
  return light_among_stops(gradient, turns_back ? 1 - std::abs(1 - 2 * place) : place);
}

Gradient simplified(const Gradient& gradient) {
  Gradient kept{gradient.front()};
  std::size_t from = 0;
  for (std::size_t to = 2; to < gradient.size(); ++to) {
    const auto is_covered = [&](const GradientStop& stop) {
      return lies_between(gradient[from], stop, gradient[to]);
    };
    if (!std::ranges::all_of(std::span(gradient).subspan(from + 1, to - from - 1), is_covered)) {
      from = to - 1;
      kept.push_back(gradient[from]);
    }
  }
  if (gradient.size() > 1) {
    kept.push_back(gradient.back());
  }
  return kept;
}

std::vector<int> root_colour_numbers(const Scene& scene, std::size_t root_count) {
  std::vector<int> numbers = scene.root_colours;
  numbers.resize(std::min(numbers.size(), root_count));
  const std::set<int> taken(numbers.begin(), numbers.end());
  for (int number = 0; numbers.size() < root_count; ++number) {
    if (!taken.contains(number)) {
      numbers.push_back(number);
    }
  }
  return numbers;
}

RootColours::RootColours(const Palette& palette) : palette_(filled(palette)) {
  std::ranges::transform(palette_.colours, std::back_inserter(by_hue_), to_oklch);
  std::ranges::sort(by_hue_, {}, &Oklch::hue);
}

Colour RootColours::of(int number) const {
  if (const auto picked = palette_.picked.find(number); picked != palette_.picked.end()) {
    return picked->second;
  }
  if (std::cmp_less(number, palette_.colours.size())) {
    return palette_.colours[number];
  }
  return to_colour(to_light(on_circle(kGoldenTurn * number)));
}

Oklch RootColours::on_circle(double turns) const {
  const double place = (turns - std::floor(turns)) * static_cast<double>(by_hue_.size());
  const auto index = static_cast<std::size_t>(place);
  const Oklch& from = by_hue_[index % by_hue_.size()];
  const Oklch& to = by_hue_[(index + 1) % by_hue_.size()];
  const double share = place - std::floor(place);
  const double lightness = std::lerp(from.lightness, to.lightness, share);
  const double chroma = std::lerp(from.chroma, to.chroma, share);
  const double turn = std::remainder(to.hue - from.hue, 360);
  // Across a wide gap the way leads through grey, not through hues that the palette leaves out.
  const double greying = std::max(std::abs(turn) - 90, 0.0) / 90 * 4 * share * (1 - share);
  return to_oklch(in_gamut(lightness, chroma * (1 - greying), from.hue + share * turn));
}

Palette palette_from_gradient(std::string name, Gradient gradient) {
  constexpr int kCandidates = 128;
  constexpr std::size_t kColours = 6;
  std::vector<Oklch> candidates(kCandidates);
  for (int k = 0; k < kCandidates; ++k) {
    candidates[k] = to_oklch(to_colour(light_among_stops(gradient, k / (kCandidates - 1.0))));
    // A ramp needs room on both sides of its root's colour.
    candidates[k].lightness = std::clamp(candidates[k].lightness, 0.5, 0.88);
  }
  std::vector<Oklch> chosen;
  const auto merit = [&](const Oklch& candidate) {
    double distance = 1;
    for (const Oklch& other : chosen) {
      distance = std::min(distance, perceived_distance(candidate, other));
    }
    return distance * (0.1 + candidate.chroma);
  };
  Palette palette{.name = std::move(name), .gradient = std::move(gradient)};
  while (chosen.size() < kColours) {
    const Oklch best = std::ranges::max(candidates, {}, merit);
    chosen.push_back(best);
    palette.colours.push_back(in_gamut(best.lightness, best.chroma, best.hue));
  }
  return palette;
}

Colour blend(Colour from, Colour to, double share) {
  double turn = 0;
  return blend_by_hue(from, to, share, turn);
}

Gradient blend(const Gradient& from, const Gradient& to, double share) {
  constexpr int kStops = 256;
  Gradient gradient;
  double turn = 0;
  for (int stop = 0; stop < kStops; ++stop) {
    const double place = stop / (kStops + 0.0);
    gradient.push_back({place, blend_by_hue(to_colour(light_in_lap(from, place)),
                                            to_colour(light_in_lap(to, place)), share, turn)});
  }
  return gradient;
}

Palette blend(const Palette& from, const Palette& to, double share, int numbers) {
  if (from == to) {
    return from;
  }
  const Palette first = filled(from);
  const Palette last = filled(to);
  const RootColours first_colours(first);
  const RootColours last_colours(last);
  Palette palette{.name = "blend", .gradient = blend(first.gradient, last.gradient, share)};
  for (int number = 0; number < numbers; ++number) {
    palette.colours.push_back(blend(first_colours.of(number), last_colours.of(number), share));
  }
  return palette;
}

}  // namespace basins
