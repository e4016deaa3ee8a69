#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "app/session/framing.h"
#include "app/session/session.h"

namespace basins {
namespace {

constexpr double kFlightDoublingsPerSecond = 2;
/// A stalled frame must not turn into a leap.
constexpr double kLongestFlightStep = 0.1;

/// In degrees, clockwise about the picture's middle.
double angle_of(const Viewport& viewport, PixelPosition at) {
  return std::atan2(at.y - viewport.middle().y, at.x - viewport.middle().x) * 180 /
         std::numbers::pi;
}

}  // namespace

void Session::on(const action::Attend& attend) {
  if (!drag_ && !flight_) {
    attended_ = attend.pane;
  }
}

void Session::on(const action::GrabPicture& grab) {
  begin_drag(aimed(attended()).point_at(grab.at), grab.at);
}

void Session::on(const action::GrabToRotate& grab) {
  const Viewport viewport = aimed(attended());
  begin_drag({}, grab.at).rotation = viewport.view.rotation - angle_of(viewport, grab.at);
}

Session::Drag& Session::begin_drag(const DecimalComplex& point, PixelPosition pointer) {
  begin_gesture(Gesture::kDrag);
  on(action::Arrive{});
  const PixelPosition place = shown(attended()).position_of(point);
  return drag_.emplace(Drag{point, {place.x - pointer.x, place.y - pointer.y}, pointer});
}

void Session::on(const action::DragTo& to) {
  if (!drag_ || (to.at.x == drag_->pointer.x && to.at.y == drag_->pointer.y)) {
    return;
  }
  Drag& drag = *drag_;
  const PixelPosition before = std::exchange(drag.pointer, to.at);
  const PixelPosition goal{to.at.x + drag.offset.x, to.at.y + drag.offset.y};
  if (drag.moving_root) {
    drag_root(drag, *drag.moving_root, goal, to.snap);
    return;
  }
  if (drag.moving_parameter) {
    DecimalComplex value = short_point_at(shown(attended()), goal);
    // A system's own parameters slide along the real axis.
    if (const Formula& formula = *document_.formula;
        formula.has_equations && formula.parameters.contains(*drag.moving_parameter)) {
      value.im = {};
    }
    edit().set_parameter(*drag.moving_parameter, value);
    return;
  }
  const Viewport viewport = aimed(attended());
  View view = viewport.view;
  if (drag.rotation) {
    // It goes on past a whole turn, for films, and rests at each quarter.
    constexpr double kSnapDegrees = 1.5;
    const double wanted =
        view.rotation +
        std::remainder(*drag.rotation + angle_of(viewport, to.at) - view.rotation, 360);
    const double off_quarter = std::remainder(wanted, 90);
    view.rotation =
        std::round(10 * (wanted - (std::abs(off_quarter) < kSnapDegrees ? off_quarter : 0))) / 10;
  } else if (view.is_curved()) {
    view = viewport.panned(to.at.x - before.x, to.at.y - before.y);
  } else {
    const PixelPosition place = viewport.position_of(drag.point);
    view = viewport.panned(goal.x - place.x, goal.y - place.y);
  }
  set_view(attended(), view);
  on(action::Arrive{});
}

void Session::on(const action::ZoomToBox& box) {
  begin_gesture(Gesture::kSingle);
  Viewport viewport = shown(attended());
  const PixelPosition middle = viewport.middle();
  const double factor = std::min(
      (viewport.size.width - box.covered_left) / std::max(std::abs(box.to.x - box.from.x), 1.0),
      viewport.size.height / std::max(std::abs(box.to.y - box.from.y), 1.0));
  viewport.view = viewport.panned(middle.x - (box.from.x + box.to.x) / 2,
                                  middle.y - (box.from.y + box.to.y) / 2);
  viewport.view = viewport.zoomed(factor, middle);
  set_view(attended(), viewport.panned(box.covered_left / 2.0, 0));
}

void Session::on(const action::Project& project) {
  frame(Pane::kFirst, project.projection, project.covered_left);
}

void Session::on(const action::SetRotation& set) {
  continue_gesture(Gesture::kRotating);
  edit().scene.view.rotation = std::clamp(set.degrees, -kMaxRotation, kMaxRotation);
}

void Session::on(const action::Fly& fly) {
  continue_gesture(Gesture::kFlight);
  flight_ = fly;
}

void Session::on(const action::Zoom& zoom) {
  continue_gesture(Gesture::kZoom);
  zoom_by(zoom.factor, zoom.anchor);
}

void Session::on(const action::Nudge& nudge) {
  continue_gesture(Gesture::kNudge);
  set_view(attended(), aimed(attended()).panned(nudge.right, nudge.down));
}

void Session::on(const action::FrameRoots& roots) {
  frame(attended(), aimed(attended()).view.projection, roots.covered_left);
}

void Session::frame(Pane pane, Projection projection, int covered_left) {
  begin_gesture(Gesture::kSingle);
  const Size size = scene().size;
  const View in_plane = is_dynamical(pane)
                            ? framing_view_clear_of_panel(*document_.formula, size, covered_left)
                            : view_around(scene().view.flat().center);
  set_view(pane, projected_view(in_plane, projection, size));
}

void Session::on(const action::ToggleAutopilot& toggle) {
  begin_gesture(on_autopilot() ? Gesture::kNone : Gesture::kAutopilot);
  if (on_autopilot()) {
    set_view(toggle.pane, aimed(toggle.pane).view.flat());
  }
  autopilot_pane_ = toggle.pane;
  flies_to_copy_ = false;
}

void Session::on(const action::Steer& steer) {
  if (on_autopilot()) {
    autopilot_goal_ = steer.goal;
  }
}

void Session::on(const action::JumpTo& jump) {
  begin_gesture(Gesture::kSingle);
  set_view(jump.pane, jump.view);
}

void Session::on(const action::ShowCopy& show) {
  if (!scene().has_plane()) {
    return;
  }
  begin_gesture(show.flies ? Gesture::kAutopilot : Gesture::kSingle);
  edit().set_parameter(scene().plane, show.centre);
  if (show.flies) {
    set_view(Pane::kFirst, scene().view.flat());
    autopilot_goal_ = show.frame;
    autopilot_pane_ = Pane::kFirst;
    flies_to_copy_ = true;
  } else {
    set_view(Pane::kFirst, show.frame);
  }
}

void Session::on(const action::Arrive& /*arrive*/) {
  shown_view_ = scene().view;
  shown_second_ = scene().second_pane.view;
}

void Session::on(const action::Compose& compose) {
  covered_share_ = compose.covered_share;
  composed_pane_ = compose.pane.value_or(Pane::kFirst);
  if (compose.pane.has_value() == is_composing()) {
    return;
  }
  // Like a change of size, this is no step of the history.
  Scene& own = document_.scene;
  if (compose.pane) {
    before_frame_ = own.viewport();
    own.view = view_in_frame(own);
  } else {
    own = out_of_frame(own);
  }
  document_.is_framed = compose.pane.has_value();
  on(action::Arrive{});
}

View Session::view_in_frame(const Scene& unframed) const {
  const bool stays = unframed.is_split() || unframed.view == composed_view_;
  return uncovered_part(unframed.view, stays ? 0 : covered_share_);
}

View Session::view_out_of_frame(Scene framed) const {
  const View view = std::exchange(framed.view, before_frame_.view);
  return view == view_in_frame(framed)
             ? framed.view
             : widened_under_panel(view, framed.is_split() ? 0 : covered_share_);
}

Scene Session::out_of_frame(Scene shown) const {
  if (is_composing()) {
    shown.view = view_out_of_frame(shown);
    shown.size = before_frame_.size;
  }
  return shown;
}

void Session::move_view(double seconds) {
  if (flight_) {
    const double doublings =
        flight_->speed * kFlightDoublingsPerSecond * std::min(seconds, kLongestFlightStep);
    zoom_by(std::exp2(doublings), flight_->towards);
  }
  if (autopilot_goal_) {
    const View next =
        steer(aimed(autopilot_pane_), *autopilot_goal_, std::min(seconds, kLongestFlightStep));
    const bool arrives = flies_to_copy_ && next.width <= autopilot_goal_->width;
    set_view(autopilot_pane_, arrives ? *autopilot_goal_ : next);
    if (arrives || next.width == Decimal::power_of_ten(kMinWidthExponent)) {
      begin_gesture(Gesture::kNone);
    }
  }
  if (shown_view_ != scene().view) {
    shown_view_ = glide(shown_view_, scene().viewport(), seconds);
  }
  if (const View& aim = scene().second_pane.view; shown_second_ != aim) {
    shown_second_ = glide(shown_second_, {aim, size_of(Pane::kSecond), scene().grid}, seconds);
  }
}

Viewport Session::aimed(Pane pane) const {
  return {has_own_view(pane) ? scene().second_pane.view : scene().view, size_of(pane),
          scene().grid};
}

void Session::set_view(Pane pane, const View& view) {
  if (view != aimed(pane).view) {
    (has_own_view(pane) ? edit().scene.second_pane.view : edit().scene.view) = view;
  }
}

void Session::zoom_by(double factor, PixelPosition anchor) {
  set_view(attended(), aimed(attended()).zoomed(factor, anchor));
}

}  // namespace basins
