#include <algorithm>
#include <cmath>
#include <utility>

#include "app/session/framing.h"
#include "app/session/session.h"
#include "compute/plans/program/frame_plan.h"
#include "compute/scenes/colour/palette.h"
#include "compute/scenes/scene/plane.h"
#include "compute/scenes/scene/scene_iteration.h"

namespace basins {
namespace {

/// Whether a step is a rational function of z. To see if it has a free critical point takes longer.
bool has_automatic_start(const Document& document) {
  try {
    const IterationCode code = *iteration_of(document.scene, document.formula).code;
    return !code.has_memory() && std::ranges::all_of(code.step.code, [](const Instruction& one) {
      return info_of(one.op).singularity <= Singularity::kPoleAtZero;
    });
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace

action::MatchPlane::MatchPlane(const FramePlan& plan)
    : colours_roots_by_place(!plan.key.root_indices), critical_points(plan.key.critical_points) {
  if (plan.key.is_plane) {
    endless_starts = plan.first_try.spec().constants.tape.endless_starts;
    hue_turns = to_standard(plan.first_try.spec().constants.hues.turns_by_place);
  }
}

Scene Session::scene_in(Pane pane) const {
  if (pane == Pane::kFirst) {
    return picture_alone(scene());
  }
  Scene second = second_scene(scene());
  second.colouring.palette = palette_of_roots();
  if (plane_.hue_turns && scene().has_plane()) {
    second.colouring.hue_turns = {Decimal(plane_.hue_turns->real()),
                                  Decimal(plane_.hue_turns->imag())};
  }
  return second;
}

Size Session::size_of(Pane pane) const {
  constexpr int kInsetsAcross = 3;
  const auto [width, height] = scene().size;
  const int parts =
      pane == Pane::kSecond && scene().has_inset() && !is_composing() ? kInsetsAcross : 1;
  return {std::max(width / parts, 1), std::max(height / parts, 1)};
}

Palette Session::palette_of_roots() const {
  Palette palette = scene().colouring.palette;
  if (plane_.hue_turns && plane_.colours_roots_by_place && scene().has_plane()) {
    const RootColours colours(palette);
    for (const RootHandle& handle : document_.handles) {
      const double turns = (handle.root.value.to_complex() * std::conj(*plane_.hue_turns)).real();
      if (std::isfinite(turns)) {
        palette.picked.try_emplace(handle.colour, to_colour(to_light(colours.on_circle(turns))));
      }
    }
  }
  return palette;
}

bool Session::roots_are_editable() const {
  return !document_.formula->parameters.contains(scene().plane) || is_plane_of_root(scene());
}

void Session::on(const action::Pin& pin) {
  if (pin.start != scene().second_pane.pin) {
    begin_gesture(Gesture::kSingle);
    edit().scene.second_pane.pin = pin.start;
  }
}

Scene& Session::begin_split(double covered_share) {
  begin_gesture(Gesture::kSingle);
  Scene& changed = edit().scene;
  if (!is_split()) {
    changed.view = uncovered_part(changed.view, covered_share);
  }
  changed = dynamical_scene(std::move(changed));
  changed.second_pane.method.clear();
  return changed;
}

void Session::on(const action::ShowMethodBeside& show) {
  if (!scene().is_map) {
    begin_split(show.covered_share).second_pane.method = show.method;
    document_.drop_unused_parameters();
    on(action::Arrive{});
  }
}

void Session::on(const action::ShowPlane& show) {
  const std::size_t* root = std::get_if<std::size_t>(&show.of);
  const Parameters values = document_.parameters();
  if (root != nullptr ? *root >= document_.handles.size()
                      : !values.contains(std::get<std::string>(show.of))) {
    return;
  }
  if (root != nullptr && !letter_for_root(scene())) {
    return;
  }
  Scene& changed = begin_split(show.covered_share);
  changed.second_pane.view = changed.view;
  if (root != nullptr) {
    document_.open_plane_of_root(*root);
    // Most happens where the root is some way from the others.
    const View framed = framing_view(*document_.formula, {1, 1});
    changed.view = {framed.center, framed.width * Decimal(3.0)};
    draft_.reset();
  } else {
    changed.plane = std::get<std::string>(show.of);
    changed.view = view_around(values.at(changed.plane));
  }
  // Something to begin with, where no critical point is found automatically.
  if (!has_automatic_start(document_)) {
    changed.start = changed.second_pane.pin ? changed.second_pane.pin->to_string() : "0.5+0.5i";
  }
  changed.second_pane.pin.reset();
  on(action::Arrive{});
}

void Session::on(const action::ShowAlone& show) {
  if (!is_alone()) {
    Scene& changed = begin_split(0);
    changed.view = widened_under_panel(changed.view, show.covered_share);
    on(action::Arrive{});
  }
}

void Session::on(const action::SetBeside& set) {
  if (!scene().has_plane() || set.room == scene().second_pane.room) {
    return;
  }
  begin_gesture(Gesture::kSingle);
  const bool was_split = is_split();
  Scene& changed = edit().scene;
  changed.second_pane.room = set.room;
  if (is_split() != was_split) {
    changed.view =
        (was_split ? widened_under_panel : uncovered_part)(changed.view, set.covered_share);
  }
  on(action::Arrive{});
}

}  // namespace basins
