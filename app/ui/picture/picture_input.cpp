#include "app/ui/picture/picture_input.h"

#include <imgui.h>

#include <cmath>

#include "app/session/framing.h"
#include "app/ui/picture/handles.h"
#include "app/ui/toolkit/theme.h"

namespace basins {
namespace {

constexpr double kZoomPerWheelClick = 1.25;
// In pixels at a display scale of 1.
constexpr float kClickWobble = 3;
constexpr float kSnapDistance = 5;

double to_pixels(float length) {
  return theme::scaled(length) * ImGui::GetIO().DisplayFramebufferScale.x;
}

}  // namespace

void PictureInput::handle(const Session& session, Actions& actions, const PaneLayout& layout,
                          bool pins_orbits, const std::optional<TrapFrame>& traps) {
  const ImGuiIO& io = ImGui::GetIO();
  const PaneArea area = layout.area_of(session, session.attended());
  const std::optional<PixelPosition> pointer = area.pointer();
  const bool on_picture = pointer && !io.WantCaptureMouse;
  hovered_root_ = on_picture && !press_ ? root_handle_at(session, area, io.MousePos) : std::nullopt;

  covered_left_ = layout.pixels_covered(session);
  if (!press_ && traps && session.is_dynamical(area.pane) &&
      traps_.handle(session, actions, area, *traps)) {
    hovered_root_.reset();
    ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  } else {
    handle_left_button(session, actions, area, pins_orbits);
  }
  handle_right_button(actions, pointer);
  if (on_picture && io.MouseWheel != 0) {
    actions.emplace_back(action::Zoom{std::pow(kZoomPerWheelClick, io.MouseWheel), *pointer});
  }
  if (hovered_root_ && !io.WantTextInput && ImGui::IsKeyPressed(ImGuiKey_Delete, false)) {
    actions.emplace_back(action::DeleteRoot{*hovered_root_});
  }
  const bool on_parameter =
      on_picture && !press_ && parameter_handle_at(session, area, io.MousePos);
  if (hovered_root_ || on_parameter || session.dragged_root() || session.dragged_parameter()) {
    ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  }
}

void PictureInput::press(const Session& session, Actions& actions, const PaneArea& area,
                         PixelPosition at) {
  const ImGuiIO& io = ImGui::GetIO();
  press_ = at;
  moved_since_press_ = false;
  second_click_ = last_press_was_click_ && ImGui::GetMouseClickedCount(ImGuiMouseButton_Left) > 1;
  // A parameter is drawn over a root, and its default often lies on one.
  const auto name = parameter_handle_at(session, area, io.MousePos);
  pressed_handle_ = name || hovered_root_;
  draws_box_ = !pressed_handle_ && io.KeyShift;
  if (name) {
    actions.emplace_back(action::GrabParameter{*name, at});
  } else if (hovered_root_) {
    actions.emplace_back(action::GrabRoot{*hovered_root_, at, io.KeyShift});
  } else if (io.KeyCtrl) {
    actions.emplace_back(action::GrabToRotate{at});
  } else if (!draws_box_) {
    actions.emplace_back(action::GrabPicture{at});
  }
}

void PictureInput::handle_left_button(const Session& session, Actions& actions,
                                      const PaneArea& area, bool pins_orbits) {
  const std::optional<PixelPosition> pointer = area.pointer();
  if (pointer && !ImGui::GetIO().WantCaptureMouse && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
    press(session, actions, area, *pointer);
  }
  if (!press_) {
    return;
  }
  if (pointer) {
    const double distance = std::hypot(pointer->x - press_->x, pointer->y - press_->y);
    moved_since_press_ |= distance > to_pixels(kClickWobble);
    actions.emplace_back(action::DragTo{*pointer, to_pixels(kSnapDistance)});
  }
  const bool has_box = draws_box_ && pointer && moved_since_press_;
  if (ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
    if (has_box) {
      Overlay(area).frame(area.place_of(*press_), area.place_of(*pointer));
    }
    return;
  }
  actions.emplace_back(action::EndGesture{});
  if (has_box) {
    actions.emplace_back(action::ZoomToBox{*press_, *pointer, covered_left_});
  } else if (!moved_since_press_) {
    click(session, actions, area, *press_, pins_orbits);
  }
  last_press_was_click_ = !moved_since_press_ && !second_click_;
  press_.reset();
}

void PictureInput::click(const Session& session, Actions& actions, const PaneArea& area,
                         PixelPosition at, bool pins_orbits) const {
  if (second_click_ && session.is_dynamical(area.pane)) {
    const auto root = root_handle_at(session, area, ImGui::GetIO().MousePos);
    actions.emplace_back(root ? Action(action::DeleteRoot{*root}) : Action(action::AddRoot{at}));
  } else if (pressed_handle_) {
    return;
  } else if (!session.is_dynamical(area.pane)) {
    actions.emplace_back(
        action::SetParameter{session.scene().plane, short_point_at(area.viewport, at)});
    actions.emplace_back(action::EndGesture{});
  } else if (pins_orbits) {
    actions.emplace_back(action::Pin{short_point_at(area.viewport, at)});
  }
}

void PictureInput::handle_right_button(Actions& actions, std::optional<PixelPosition> pointer) {
  const ImGuiIO& io = ImGui::GetIO();
  flying_ |= !press_ && !io.WantCaptureMouse && ImGui::IsMouseClicked(ImGuiMouseButton_Right);
  if (!flying_) {
    return;
  }
  if (press_) {
    flying_ = false;  // The drag has taken over.
  } else if (!ImGui::IsMouseDown(ImGuiMouseButton_Right)) {
    flying_ = false;
    actions.emplace_back(action::EndGesture{});
  } else if (pointer) {
    actions.emplace_back(action::Fly{*pointer, io.KeyShift ? -1.0 : 1.0});
  }
}

}  // namespace basins
