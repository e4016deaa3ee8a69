#include "app/ui/picture/trap_handles.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "app/session/framing.h"

namespace basins {
namespace {

constexpr double kGripRadius = 7;

std::complex<double> centre_of_trap(const Layer& layer, const TrapFrame& frame) {
  return layer.trap_center ? layer.trap_center->to_complex() : frame.centre;
}

/// On the circle that its size stands for. The handle for the size lies at 0.
Ball point_of_trap(const Layer& layer, const TrapFrame& frame, double turns) {
  return Ball(centre_of_trap(layer, frame) +
              std::polar(layer.trap_size * frame.unit, 2 * std::numbers::pi * (turns + 0.125)));
}

}  // namespace

std::optional<TrapFrame> TrapFrame::of(const FramePlan& plan) {
  const kernel::Style<double>& style = plan.first_try.spec().constants.shading.style;
  const TrapFrame frame{plan.key.origin + plan.key.scale * to_standard(style.origin),
                        std::abs(plan.key.scale / to_standard(style.to_pattern))};
  return std::isnormal(frame.unit) && std::isfinite(std::norm(frame.centre)) ? std::optional(frame)
                                                                             : std::nullopt;
}

bool TrapHandles::handle(const Session& session, Actions& actions, const PaneArea& area,
                         const TrapFrame& frame) {
  const std::optional<PixelPosition> pointer = area.pointer();
  Colouring colouring = session.scene().colouring;
  if (held_ &&
      (!ImGui::IsMouseDown(ImGuiMouseButton_Left) || held_->layer >= colouring.layers.size())) {
    held_.reset();
    actions.emplace_back(action::EndGesture{});
  }
  if (held_ && pointer && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 1)) {
    Layer& layer = colouring.layers[held_->layer];
    const DecimalComplex point = short_point_at(area.viewport, *pointer);
    if (held_->sets_size) {
      const double size = std::abs(point.to_complex() - centre_of_trap(layer, frame)) / frame.unit;
      layer.trap_size = std::round(1000 * std::clamp(size, 0.01, 10.0)) / 1000;
    } else {
      layer.trap_center = point;
    }
    actions.emplace_back(action::SetColouring{colouring});
  }
  if (held_ || !pointer || ImGui::GetIO().WantCaptureMouse) {
    return held_.has_value();
  }
  const Drawing places = area.new_drawing();
  std::optional<Grip> hovered;
  for (std::size_t k = 0; k < colouring.layers.size(); ++k) {
    const Layer& layer = colouring.layers[k];
    for (const bool sets_size : {true, false}) {
      const Ball point =
          sets_size ? point_of_trap(layer, frame, 0) : Ball(centre_of_trap(layer, frame));
      if (layer.look == Look::kTraps &&
          distance(places.place_of(point), *pointer) < (kGripRadius + 2) * places.unit()) {
        hovered = {k, sets_size};
      }
    }
  }
  if (hovered && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
    held_ = hovered;
    actions.emplace_back(action::EndGesture{});
  }
  return hovered.has_value();
}

void TrapHandles::draw(const Session& session, const PaneArea& area, const TrapFrame& frame) {
  constexpr int kDashes = 48;
  Drawing drawing = area.new_drawing();
  for (const Layer& layer : session.scene().colouring.layers) {
    if (layer.look != Look::kTraps) {
      continue;
    }
    const auto place_at = [&](double turns) {
      return drawing.place_of(point_of_trap(layer, frame, turns));
    };
    for (int dash = 0; dash < kDashes; ++dash) {
      drawing.line({place_at((dash + 0.3) / kDashes), place_at((dash + 0.7) / kDashes)}, kInk,
                   0.75);
    }
    drawing.disc(place_at(0), kGripRadius - 3, kInk);
    if (const PixelPosition centre = drawing.place_of(Ball(centre_of_trap(layer, frame)));
        drawing.shows(centre)) {
      drawing.polygon(centre, kGripRadius, 6);
    }
  }
  area.show(drawing);
}

}  // namespace basins
