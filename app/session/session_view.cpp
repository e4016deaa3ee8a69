#include <algorithm>
#include <cmath>

#include "app/session/framing.h"
#include "app/session/session.h"

namespace basins {
namespace {

constexpr double kFlightDoublingsPerSecond = 2;
/// A stalled frame must not turn into a leap.
constexpr double kLongestFlightStep = 0.1;

}  // namespace

void Session::on(const action::Attend& attend) {
  if (!drag_ && !flight_) {
    attended_ = attend.pane;
  }
}

void Session::on(const action::GrabPicture& grab) {
  begin_drag(aimed(attended()).point_at(grab.at), grab.at);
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
  drag.pointer = to.at;
  const PixelPosition goal{to.at.x + drag.offset.x, to.at.y + drag.offset.y};
  if (drag.moving_root) {
    drag_root(drag, *drag.moving_root, goal, to.snap);
    return;
  }
  if (drag.moving_parameter) {
    edit().set_parameter(*drag.moving_parameter, short_point_at(shown(attended()), goal));
    return;
  }
  const Viewport viewport = aimed(attended());
  const PixelPosition place = viewport.position_of(drag.point);
  set_view(attended(), viewport.panned(goal.x - place.x, goal.y - place.y));
  on(action::Arrive{});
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

void Session::on(const action::FrameRoots& frame) {
  begin_gesture(Gesture::kSingle);
  if (is_dynamical(attended())) {
    set_view(attended(),
             framing_view_clear_of_panel(*document_.formula, scene().size, frame.covered_left));
  } else {
    set_view(attended(), view_around(scene().view.center));
  }
}

void Session::on(const action::ToggleAutopilot& toggle) {
  begin_gesture(on_autopilot() ? Gesture::kNone : Gesture::kAutopilot);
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
