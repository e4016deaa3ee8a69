#include "app/ui/windows/variations_window.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "app/session/framing.h"
#include "app/ui/toolkit/docks.h"
#include "app/ui/toolkit/theme.h"
#include "app/ui/toolkit/widgets.h"
#include "compute/scenes/scene/scene_text.h"
#include "compute/scenes/variation/variation.h"

namespace basins {
namespace {

constexpr int kVariationsAcross = 3;
constexpr int kVariations = kVariationsAcross * kVariationsAcross;

/// Without what changes by itself.
Scene as_parent(Scene scene) {
  scene.size = {};
  return without_cycle(std::move(scene));
}

}  // namespace

void VariationsWindow::breed(const Session& session) {
  std::vector<WrittenRoot> roots;
  std::ranges::transform(session.document().handles, std::back_inserter(roots), &RootHandle::root);
  parent_ = as_parent(session.scene());
  seed_ += kVariations;
  children_.clear();
  for (std::uint32_t k = 0; k < kVariations; ++k) {
    children_.push_back(varied(session.scene(), roots, seed_ + k));
  }
  cards_.forget([](const std::string&) { return true; });
}

bool VariationsWindow::draw(const Session& session, Actions& actions, Files& files,
                            double covered_share) {
  if (parent_ != as_parent(session.scene()) &&
      (!parent_ || (!session.moving() && !session.dragging()))) {
    breed(session);
  }
  const ToolWindow window("variations", "Variations", ToolWindow::Dock::kLeft);
  const float side = share_of_row(kVariationsAcross);
  for (std::uint32_t k = 0; k < children_.size(); ++k) {
    if (k % kVariationsAcross != 0) {
      ImGui::SameLine();
    }
    Scene in_sight = children_[k];
    in_sight.view = uncovered_part(in_sight.view, covered_share);
    ImGui::PushID(static_cast<int>(k));
    if (cards_.draw(std::to_string(seed_ + k), in_sight, {side, side})) {
      files.open({.path = "a variation", .text = scene_to_text(children_[k])});
    }
    ImGui::PopID();
  }
  const float half = share_of_row(2);
  if (button("Nine others", "Breed again from this scene", true, half)) {
    parent_.reset();
  }
  ImGui::SameLine();
  if (button("Go back", "Undo the last change (Ctrl+Z)", session.can_undo(), half)) {
    actions.emplace_back(action::Undo{});
  }
  const FontSize small(theme::kSmallFontSize);
  paragraph("Click one to take it, and to breed nine more from it.", theme::kQuietText);
  return !window.was_closed();
}

}  // namespace basins
