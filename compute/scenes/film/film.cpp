#include "compute/scenes/film/film.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "base/errors.h"
#include "compute/scenes/colour/palette.h"
#include "compute/scenes/scene/palettes.h"
#include "compute/scenes/scene/scene_iteration.h"
#include "compute/scenes/scene/scene_text.h"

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

DecimalComplex between(const DecimalComplex& from, const DecimalComplex& to, double share) {
  const Decimal part = Decimal(share).rounded_to_digits(12);
  const DecimalComplex way = to - from;
  return from + DecimalComplex{way.re * part, way.im * part};
}

void blend_parameters(const Parameters& from, const Parameters& to, double share,
                      Parameters& values) {
  for (const auto& [name, first] : from) {
    if (const auto last = to.find(name); last != to.end() && last->second != first) {
      values[name] = between(first, last->second, share);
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

double eased(Easing easing, double share) {
  switch (easing) {
    case Easing::kSmooth:
      return share * share * (3 - 2 * share);
    // These end or begin at the steady speed, so that they join a steady leg without a jolt.
    case Easing::kIn:
      return share * share * (2 - share);
    case Easing::kOut:
      return 1 - (1 - share) * (1 - share) * (1 + share);
    case Easing::kSteady:
      break;
  }
  return share;
}

void blend_layers(const Colouring& first, const Colouring& last, std::size_t index, double share,
                  Layer& layer) {
  const Layer& from = first.layers[index];
  const Layer& to = last.layers[index];
  for (const LayerNumber& number : layer_numbers()) {
    layer.*number.member = std::lerp(from.*number.member, to.*number.member, share);
  }
  if (from.trap_center && to.trap_center) {
    layer.trap_center = between(*from.trap_center, *to.trap_center, share);
  }
  // In the other looks, a gradient of their own takes the place of the roots' colours.
  const bool has_only_gradient = layer.runs_through_gradient() && layer.look != Look::kTraps;
  if (from.gradient != to.gradient &&
      (has_only_gradient || (!from.gradient.empty() && !to.gradient.empty()))) {
    const auto gradient_of = [](const Layer& own, const Colouring& whole) {
      return own.gradient.empty() ? filled(whole.palette).gradient : own.gradient;
    };
    layer.gradient = blend(gradient_of(from, first), gradient_of(to, last), share);
  }
}

/// The window stores whichever shift a gradient has run to, so after one that runs it is not aimed
/// at.
void continue_cycle(const Colouring& before, Colouring& next) {
  for (std::size_t k = 0; before.cycles() && k < std::min(before.layers.size(), next.layers.size());
       ++k) {
    if (before.layers[k].runs_through_gradient() && next.layers[k].runs_through_gradient()) {
      next.layers[k].shift = before.layers[k].shift;
    }
  }
}

}  // namespace

Film::Film(std::vector<Keyframe> keyframes, Size size, bool loops)
    : keyframes_(std::move(keyframes)), loops_(loops), signature_(loops ? "loop\n" : "") {
  if (keyframes_.size() < (loops ? 1U : 2U)) {
    throw InputError("a film needs at least two scenes, or one that loops");
  }
  for (std::size_t k = 1; k < keyframes_.size(); ++k) {
    continue_cycle(keyframes_[k - 1].scene.colouring, keyframes_[k].scene.colouring);
  }
  if (loops) {
    Scene& last = keyframes_.emplace_back(keyframes_.front()).scene;
    const double before = keyframes_[keyframes_.size() - 2].scene.view.rotation;
    last.view.rotation = before + std::remainder(last.view.rotation - before, 360);
    last.timing = {};
  }
  std::vector<Timing> timings;
  for (auto& [scene, formula] : keyframes_) {
    scene.size = size;
    scene.second_pane = {};
    scene.marks = {};
    scene.caption = {};
    signature_ += scene_to_text(scene);
    const auto [hold, seconds, easing] = timings.emplace_back(std::exchange(scene.timing, {}));
    legs_.push_back({hold, seconds.value_or(0), easing, std::exchange(scene.colouring.cycling, 0)});
  }
  legs_.back().seconds = 0;
  for (std::size_t k = 0; k < legs_.size(); ++k) {
    if (k + 1 < legs_.size()) {
      plan_leg(k, timings[k].leg_seconds.has_value());
    }
    own_seconds_ += legs_[k].hold + legs_[k].seconds;
  }
  if (own_seconds_ == 0) {
    throw InputError("this film takes no time; give a keyframe a hold, or its leg some seconds");
  }
  const bool is_timed = std::ranges::any_of(
      timings, [](const Timing& own) { return own.hold > 0 || own.leg_seconds; });
  seconds_ = is_timed ? own_seconds_ : std::max(own_seconds_, 1.0);
}

void Film::plan_leg(std::size_t index, bool is_timed) {
  const auto& [from, first] = keyframes_[index];
  const auto& [to, last] = keyframes_[index + 1];
  Leg& leg = legs_[index];
  if (from.view.projection == to.view.projection) {
    leg.path.emplace(from.view, to.view);
  }
  // A blend of roots would write a plane's parameter out of the formula.
  if (from.formula != to.formula && !from.has_plane() && !to.has_plane() && first->solved &&
      last->solved) {
    leg.roots.emplace(from, *first->solved, to, *last->solved);
  }
  if (is_timed) {
    return;
  }
  Scene moved = from;
  moved.view = to.view;
  const double way = leg.path ? leg.path->length() : 0;
  leg.seconds = std::max(way, moved == to && way > 0 ? 0 : kLengthOfChange) / kLengthPerSecond;
  if (from == to && loops_ && index > 0 && index + 2 == legs_.size()) {
    // The last keyframe has closed the loop already.
    leg.seconds = 0;
  } else if (from == to && leg.cycling != 0) {
    leg.seconds = 1 / std::abs(leg.cycling);
  }
}

void Film::follow_roots(const std::stop_token& stop) {
  for (std::size_t leg = 0; leg + 1 < legs_.size(); ++leg) {
    const Keyframe& from = keyframes_[leg];
    const Keyframe& to = keyframes_[leg + 1];
    if (from.scene.formula == to.scene.formula && !from.scene.has_plane() &&
        !to.scene.has_plane() && from.formula->parameters != to.formula->parameters) {
      const auto parameters_at = [&](double share) { return blended(leg, share, from).parameters; };
      legs_[leg].tracks = RootTracks(from.scene, to.scene, parameters_at, stop);
    }
  }
}

double Film::time_of(std::size_t keyframe) const {
  double seconds = 0;
  for (const Leg& leg : std::span(legs_).first(keyframe)) {
    seconds += leg.hold + leg.seconds;
  }
  return seconds / own_seconds_;
}

double Film::laps_at(double time) const {
  double left = time * own_seconds_;
  double laps = 0;
  for (std::size_t k = 0; k < legs_.size(); ++k) {
    const Leg& leg = legs_[k];
    const double passed = std::clamp(left, 0.0, leg.hold + leg.seconds);
    laps += leg.cycling * passed;
    if (const double moving = passed - leg.hold; moving > 0 && leg.seconds > 0) {
      laps += (legs_[k + 1].cycling - leg.cycling) * moving * moving / (2 * leg.seconds);
    }
    left -= passed;
  }
  return laps * seconds_ / own_seconds_;
}

Shot Film::at(double time) const {
  double left = time * own_seconds_;
  std::size_t index = 0;
  for (; index + 1 < legs_.size() && left >= legs_[index].hold + legs_[index].seconds; ++index) {
    left -= legs_[index].hold + legs_[index].seconds;
  }
  const Leg& leg = legs_[index];
  const double share = leg.seconds > 0 ? std::max(left - leg.hold, 0.0) / leg.seconds : 0;
  Shot shot = shot_in(index, eased(leg.easing, share));

  double laps = laps_at(time);
  if (const double all = laps_at(1); loops_ && all != 0) {
    // A loop must end on a whole lap.
    laps += time * (std::copysign(std::max(std::round(std::abs(all)), 1.0), all) - all);
  }
  shot.scene.colouring = shot.scene.colouring.cycled(laps);
  if (shot.other) {
    shot.other->colouring = shot.other->colouring.cycled(laps);
  }
  return shot;
}

Shot Film::shot_in(std::size_t leg, double share) const {
  constexpr double kRounding = 1e-9;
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
  if (const std::optional<ViewPath>& path = legs_[leg].path) {
    scene.view = path->at(share);
  }
  scene.samples = std::max(from.scene.samples, to.scene.samples);
  if (from.scene.parameters != to.scene.parameters) {
    scene.parameters = all_parameters(scene);
    blend_parameters(all_parameters(from.scene), all_parameters(to.scene), share, scene.parameters);
  }

  const Colouring& first = from.scene.colouring;
  const Colouring& last = to.scene.colouring;
  for (std::size_t k = 0; k < std::min(first.layers.size(), last.layers.size()); ++k) {
    blend_layers(first, last, k, share, scene.colouring.layers[k]);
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
