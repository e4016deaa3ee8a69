#include "compute/scenes/film/film.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/errors.h"
#include "compute/scenes/colour/palette.h"
#include "compute/scenes/scene/scene_iteration.h"

namespace basins {
namespace {

// In e-fold zooms.
constexpr double kLengthPerSecond = 0.8;
/// What a leg gets that changes more than the view, or nothing at all.
constexpr double kLengthOfChange = 2.5;

/// With the method's defaults, so that they can blend too.
Parameters all_parameters(const Scene& scene) {
  Parameters parameters = parameter_values(*method_of(scene), scene.parameters);
  parameters.insert(scene.parameters.begin(), scene.parameters.end());
  return parameters;
}

void blend_parameters(const Parameters& from, const Parameters& to, double share,
                      Parameters& values) {
  const Decimal part = Decimal(share).rounded_to_digits(12);
  for (const auto& [name, first] : from) {
    if (const auto last = to.find(name); last != to.end() && last->second != first) {
      const DecimalComplex way = last->second - first;
      values[name] = first + DecimalComplex{way.re * part, way.im * part};
    }
  }
}

/// One more than the highest colour number in use.
int colour_count(const Keyframe& keyframe) {
  constexpr int kForDiscoveredRoots = 9;
  const auto& solved = keyframe.formula->solved;
  return solved ? std::ranges::max(root_colour_numbers(keyframe.scene, solved->roots.size())) + 1
                : kForDiscoveredRoots;
}

}  // namespace

Film::Film(std::vector<Keyframe> keyframes, Size size) : keyframes_(std::move(keyframes)) {
  if (keyframes_.size() < 2) {
    throw InputError("a film needs at least two scenes");
  }
  for (Keyframe& keyframe : keyframes_) {
    keyframe.scene.size = size;
    keyframe.scene.second_pane = {};
    keyframe.scene.caption = {};
  }
  for (std::size_t k = 0; k + 1 < keyframes_.size(); ++k) {
    const auto& [from, first] = keyframes_[k];
    const auto& [to, last] = keyframes_[k + 1];
    Leg leg{Flight(from.view, to.view)};
    // A blend of roots would write a plane's parameter out of the formula.
    if (from.formula != to.formula && !from.has_plane() && !to.has_plane() && first->solved &&
        last->solved) {
      leg.roots.emplace(from, *first->solved, to, *last->solved);
    }
    Scene moved = from;
    moved.view = to.view;
    const bool only_moves = moved == to && leg.flight.length() > 0;
    leg.length = std::max(leg.flight.length(), only_moves ? 0 : kLengthOfChange);
    length_ += leg.length;
    legs_.push_back(std::move(leg));
  }
}

void Film::follow_roots(const std::stop_token& stop) {
  for (std::size_t leg = 0; leg < legs_.size(); ++leg) {
    const Keyframe& from = keyframes_[leg];
    const Keyframe& to = keyframes_[leg + 1];
    if (from.scene.formula == to.scene.formula && !from.scene.has_plane() &&
        !to.scene.has_plane() && from.formula->parameters != to.formula->parameters) {
      const auto parameters_at = [&](double share) { return blended(leg, share, from).parameters; };
      legs_[leg].tracks = RootTracks(from.scene, to.scene, parameters_at, stop);
    }
  }
}

double Film::natural_seconds() const {
  return std::max(length_ / kLengthPerSecond, 1.0);
}

Shot Film::at(double time) const {
  double way = time * length_;
  std::size_t leg = 0;
  for (; leg + 1 < legs_.size() && way > legs_[leg].length; ++leg) {
    way -= legs_[leg].length;
  }
  constexpr double kRounding = 1e-9;
  const double share = way / legs_[leg].length;
  if (share < kRounding || share > 1 - kRounding) {
    return {keyframes_[share < 0.5 ? leg : leg + 1].scene};
  }
  Scene near = blended(leg, share, keyframes_[leg]);
  Scene far = blended(leg, share, keyframes_[leg + 1]);
  if (near == far) {
    return {std::move(near)};
  }
  if (share > 0.5) {
    std::swap(near, far);
  }
  return {std::move(near), std::move(far), std::min(share, 1 - share)};
}

/// One of the leg's two scenes, with all that can blend moved by this share.
Scene Film::blended(std::size_t leg, double share, const Keyframe& base) const {
  const Keyframe& from = keyframes_[leg];
  const Keyframe& to = keyframes_[leg + 1];
  Scene scene = base.scene;
  scene.view = legs_[leg].flight.at(share);
  scene.samples = std::max(from.scene.samples, to.scene.samples);
  if (from.scene.parameters != to.scene.parameters) {
    scene.parameters = all_parameters(scene);
    blend_parameters(all_parameters(from.scene), all_parameters(to.scene), share, scene.parameters);
  }

  const Colouring& first = from.scene.colouring;
  const Colouring& last = to.scene.colouring;
  for (std::size_t k = 0; k < std::min(first.layers.size(), last.layers.size()); ++k) {
    for (const LayerNumber& number : layer_numbers()) {
      scene.colouring.layers[k].*number.member =
          std::lerp(first.layers[k].*number.member, last.layers[k].*number.member, share);
    }
  }
  const auto count = static_cast<std::size_t>(std::max(colour_count(from), colour_count(to)));
  scene.colouring.palette = blend(first.palette, last.palette, share,
                                  static_cast<int>(std::min(count, kMaxPaletteEntries)));
  if (legs_[leg].roots) {
    legs_[leg].roots->apply(share, scene);
  } else if (legs_[leg].tracks) {
    legs_[leg].tracks->apply(share, scene);
  }
  return scene;
}

}  // namespace basins
