#include <algorithm>
#include <cmath>

#include "app/session/glide.h"
#include "app/session/session.h"

namespace basins {
namespace {

constexpr double kFlightDoublingsPerSecond = 2;
/// A stalled frame must not turn into a leap.
constexpr double kLongestFlightStep = 0.1;

}  // namespace

void Session::on(const action::GrabPicture& grab) {
  begin_drag(scene().viewport().point_at(grab.at), grab.at);
}

Session::Drag& Session::begin_drag(const DecimalComplex& point, PixelPosition pointer) {
  begin_gesture(Gesture::kDrag);
  shown_view_ = scene().view;
  const PixelPosition place = shown().position_of(point);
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
    edit().scene.parameters[*drag.moving_parameter] = short_point_at(shown(), goal);
    return;
  }
  const Viewport viewport = scene().viewport();
  const PixelPosition place = viewport.position_of(drag.point);
  set_view(viewport.panned(goal.x - place.x, goal.y - place.y));
  shown_view_ = scene().view;
}

void Session::on(const action::Fly& fly) {
  continue_gesture(Gesture::kFlight);
  flight_ = fly;
}

void Session::on(const action::Zoom& zoom) {
  continue_gesture(Gesture::kZoom);
  set_view(scene().viewport().zoomed(zoom.factor, zoom.anchor));
}

void Session::on(const action::Nudge& nudge) {
  continue_gesture(Gesture::kNudge);
  set_view(scene().viewport().panned(nudge.right, nudge.down));
}

void Session::on(const action::FrameRoots& frame) {
  begin_gesture(Gesture::kSingle);
  set_view(framing_view_beside(*document_.formula, scene().size, frame.covered_left));
}

void Session::on(const action::ToggleAutopilot& /*toggle*/) {
  begin_gesture(on_autopilot() ? Gesture::kNone : Gesture::kAutopilot);
}

void Session::on(const action::Steer& steer) {
  if (on_autopilot()) {
    autopilot_goal_ = steer.goal;
  }
}

void Session::on(const action::JumpTo& jump) {
  begin_gesture(Gesture::kSingle);
  set_view(jump.view);
}

void Session::on(const action::Arrive& /*arrive*/) {
  shown_view_ = scene().view;
}

void Session::move_view(double seconds) {
  if (flight_) {
    const double doublings =
        flight_->speed * kFlightDoublingsPerSecond * std::min(seconds, kLongestFlightStep);
    set_view(scene().viewport().zoomed(std::exp2(doublings), flight_->towards));
  }
  if (autopilot_goal_) {
    set_view(steer(scene().viewport(), *autopilot_goal_, std::min(seconds, kLongestFlightStep)));
    if (scene().view.width == Decimal::power_of_ten(kMinWidthExponent)) {
      begin_gesture(Gesture::kNone);
    }
  }
  if (shown_view_ != scene().view) {
    shown_view_ = glide(shown_view_, scene().viewport(), seconds);
  }
}

void Session::set_view(const View& view) {
  if (view != scene().view) {
    edit().scene.view = view;
  }
}

}  // namespace basins
