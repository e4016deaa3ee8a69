#include "app/ui/picture_input.h"

#include <imgui.h>

#include <cmath>

#include "app/session/framing.h"
#include "app/ui/parameter_handles.h"
#include "app/ui/root_handles.h"
#include "app/ui/theme.h"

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

void PictureInput::handle(Session& session, const PaneLayout& layout, bool pins_orbits) {
  const ImGuiIO& io = ImGui::GetIO();
  if (!io.WantCaptureMouse) {
    session.apply(action::Attend{layout.pane_under_pointer(session)});
  }
  const PaneArea area = layout.area_of(session, session.attended());
  const std::optional<PixelPosition> pointer = area.pointer();
  const bool on_picture = pointer && !io.WantCaptureMouse;
  hovered_root_ = on_picture && !press_ ? root_handle_at(session, area, io.MousePos) : std::nullopt;

  handle_left_button(session, area, pins_orbits);
  handle_right_button(session, pointer);
  if (on_picture && io.MouseWheel != 0) {
    session.apply(action::Zoom{std::pow(kZoomPerWheelClick, io.MouseWheel), *pointer});
  }
  if (hovered_root_ && !io.WantTextInput && ImGui::IsKeyPressed(ImGuiKey_Delete, false)) {
    session.apply(action::DeleteRoot{*hovered_root_});
  }
  const bool on_parameter =
      on_picture && !press_ && parameter_handle_at(session, area, io.MousePos);
  if (hovered_root_ || on_parameter || session.dragged_root() || session.dragged_parameter()) {
    ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  }
}

void PictureInput::handle_left_button(Session& session, const PaneArea& area, bool pins_orbits) {
  const ImGuiIO& io = ImGui::GetIO();
  const std::optional<PixelPosition> pointer = area.pointer();
  if (pointer && !io.WantCaptureMouse && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
    press_ = pointer;
    moved_since_press_ = false;
    second_click_ = last_press_was_click_ && ImGui::GetMouseClickedCount(ImGuiMouseButton_Left) > 1;
    // A parameter is drawn over a root, and its default often lies on one.
    if (const auto name = parameter_handle_at(session, area, io.MousePos)) {
      session.apply(action::GrabParameter{*name, *pointer});
    } else if (hovered_root_) {
      session.apply(action::GrabRoot{*hovered_root_, *pointer, io.KeyShift});
    } else {
      session.apply(action::GrabPicture{*pointer});
    }
    pressed_handle_ = session.dragged_parameter() || session.dragged_root();
  }
  if (!press_) {
    return;
  }
  if (pointer) {
    const double distance = std::hypot(pointer->x - press_->x, pointer->y - press_->y);
    moved_since_press_ |= distance > to_pixels(kClickWobble);
    session.apply(action::DragTo{*pointer, to_pixels(kSnapDistance)});
  }
  if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
    session.apply(action::EndGesture{});
    if (!moved_since_press_) {
      click(session, area, *press_, pins_orbits);
    }
    last_press_was_click_ = !moved_since_press_ && !second_click_;
    press_.reset();
  }
}

void PictureInput::click(Session& session, const PaneArea& area, PixelPosition at,
                         bool pins_orbits) const {
  if (second_click_ && session.is_dynamical(area.pane)) {
    const auto root = root_handle_at(session, area, ImGui::GetIO().MousePos);
    session.apply(root ? Action(action::DeleteRoot{*root}) : Action(action::AddRoot{at}));
  } else if (pressed_handle_) {
    return;
  } else if (!session.is_dynamical(area.pane)) {
    session.apply(action::SetParameter{session.scene().plane, short_point_at(area.viewport, at)});
    session.apply(action::EndGesture{});
  } else if (pins_orbits) {
    session.apply(action::Pin{short_point_at(area.viewport, at)});
  }
}

void PictureInput::handle_right_button(Session& session, std::optional<PixelPosition> pointer) {
  const ImGuiIO& io = ImGui::GetIO();
  flying_ |= !press_ && !io.WantCaptureMouse && ImGui::IsMouseClicked(ImGuiMouseButton_Right);
  if (!flying_) {
    return;
  }
  if (press_) {
    flying_ = false;  // The drag has taken over.
  } else if (!ImGui::IsMouseDown(ImGuiMouseButton_Right)) {
    flying_ = false;
    session.apply(action::EndGesture{});
  } else if (pointer) {
    session.apply(action::Fly{*pointer, io.KeyShift ? -1.0 : 1.0});
  }
}

}  // namespace basins
