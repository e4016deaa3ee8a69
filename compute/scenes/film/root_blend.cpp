#include "compute/scenes/film/root_blend.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "compute/scenes/colour/palette.h"
#include "compute/scenes/scene/scene_iteration.h"

namespace basins {
namespace {

constexpr int kSteps = 64;

DecimalComplex along(const DecimalComplex& from, const DecimalComplex& to, double share) {
  const Decimal part = Decimal(share).rounded_to_digits(9);
  const DecimalComplex way = to - from;
  return from + DecimalComplex{(way.re * part).rounded_to_digits(10),
                               (way.im * part).rounded_to_digits(10)};
}

}  // namespace

RootTracks::Roots RootTracks::roots_of(const Scene& scene, const std::stop_token& stop) {
  const auto formula = read_formula(scene, stop);
  if (!formula->solved) {
    return {};
  }
  const std::vector<Zero>& zeros = formula->solved->roots;
  const std::vector<int> numbers = root_colour_numbers(scene, zeros.size());
  const RootColours colours(scene.colouring.palette);
  Roots roots(zeros.size());
  for (std::size_t k = 0; k < roots.size(); ++k) {
    const Colour colour = colours.of(numbers[k]);
    roots[k] = {zeros[k].value.to_complex(), colour, colour};
  }
  return roots;
}

const RootTracks::Root& RootTracks::nearest(const Roots& roots, std::complex<double> place) {
  return *std::ranges::min_element(roots, {},
                                   [&](const Root& root) { return std::norm(root.place - place); });
}

RootTracks::RootTracks(const Scene& from, const Scene& to,
                       const std::function<Parameters(double)>& parameters_at,
                       const std::stop_token& stop) {
  for (int step = 0; step <= kSteps; ++step) {
    Scene scene = step < kSteps ? from : to;
    if (step > 0 && step < kSteps) {
      // Uneven, so that no station falls on a round value at which the formula degenerates.
      scene.parameters = parameters_at((step + 0.0137) / kSteps);
    }
    stations_.push_back(roots_of(scene, stop));
    if (stations_.back().empty()) {
      stations_.clear();
      return;
    }
  }
  for (int step = 1; step <= kSteps; ++step) {
    for (Root& root : stations_[step]) {
      root.first = nearest(stations_[step - 1], root.place).first;
    }
    for (Root& root : stations_[kSteps - step]) {
      root.last = nearest(stations_[kSteps - step + 1], root.place).last;
    }
  }
}

void RootTracks::apply(double share, Scene& scene) const {
  if (stations_.empty()) {
    return;
  }
  const Roots& station = stations_[std::lround(share * kSteps)];
  const Roots roots = roots_of(scene, {});
  scene.root_colours.clear();
  scene.colouring.palette.picked.clear();
  for (int k = 0; k < std::ssize(roots); ++k) {
    const Root& track = nearest(station, roots[k].place);
    scene.colouring.palette.picked[k] = blend(track.first, track.last, share);
  }
}

std::vector<RootBlend::End> RootBlend::ends_of(const Scene& scene, const SolvedPolynomial& solved) {
  const std::vector<WrittenRoot> roots = written_roots(solved);
  const std::vector<int> numbers = root_colour_numbers(scene, roots.size());
  const RootColours colours(scene.colouring.palette);
  std::vector<End> ends;
  for (std::size_t k = 0; k < roots.size(); ++k) {
    ends.insert(ends.end(), roots[k].multiplicity, {roots[k].value, colours.of(numbers[k])});
  }
  return ends;
}

RootBlend::RootBlend(const Scene& from, const SolvedPolynomial& first, const Scene& to,
                     const SolvedPolynomial& last) {
  const std::vector<End> starts = ends_of(from, first);
  const std::vector<End> goals = ends_of(to, last);
  std::vector<std::complex<double>> goal_places(goals.size());
  std::ranges::transform(goals, goal_places.begin(),
                         [](const End& end) { return end.point.to_complex(); });
  std::vector<std::tuple<double, std::size_t, std::size_t>> pairs;
  pairs.reserve(starts.size() * goals.size());
  for (std::size_t start = 0; start < starts.size(); ++start) {
    const std::complex<double> place = starts[start].point.to_complex();
    for (std::size_t goal = 0; goal < goals.size(); ++goal) {
      const double distance = std::abs(place - goal_places[goal]);
      pairs.emplace_back(std::isnan(distance) ? 0 : distance, start, goal);
    }
  }
  std::ranges::sort(pairs);

  std::vector<bool> started(starts.size());
  std::vector<bool> reached(goals.size());
  for (const auto& [distance, start, goal] : pairs) {
    if (!started[start] && !reached[goal]) {
      started[start] = true;
      reached[goal] = true;
      add({starts[start], goals[goal]});
    }
  }
  for (std::size_t start = 0; start < starts.size(); ++start) {
    if (!started[start]) {
      add({starts[start], starts[start], false, true});
    }
  }
  for (std::size_t goal = 0; goal < goals.size(); ++goal) {
    if (!reached[goal]) {
      add({goals[goal], goals[goal], true, false});
    }
  }
  const View framed = framing_view({.solved = first}, {1, 1});
  hub_ =
      framed.center + DecimalComplex{framed.width * Decimal(0.013), framed.width * Decimal(0.007)};
}

void RootBlend::add(const Track& track) {
  const auto is_same = [&](const Track& other) {
    return other.from.point == track.from.point && other.to.point == track.to.point &&
           other.appears == track.appears && other.vanishes == track.vanishes;
  };
  if (const auto same = std::ranges::find_if(tracks_, is_same); same != tracks_.end()) {
    ++same->multiplicity;
  } else {
    tracks_.push_back(track);
  }
}

void RootBlend::apply(double share, Scene& scene) const {
  std::vector<WrittenRoot> roots;
  roots.reserve(tracks_.size());
  scene.root_colours.clear();
  scene.colouring.palette.picked.clear();
  for (const Track& track : tracks_) {
    DecimalComplex point = along(track.from.point, track.to.point, share);
    if (track.appears || track.vanishes) {
      const double presence = track.appears ? share : 1 - share;
      point = along(hub_, point, 1 / (presence * presence));
    }
    const auto twin = std::ranges::find(roots, point, &WrittenRoot::value);
    if (twin != roots.end()) {
      twin->multiplicity += track.multiplicity;
      continue;
    }
    scene.colouring.palette.picked[static_cast<int>(roots.size())] =
        blend(track.from.colour, track.to.colour, share);
    roots.push_back({point, track.multiplicity});
  }
  scene.formula = formula_with_roots(roots);
}

}  // namespace basins
