#include "app/ui/panels/view_panel.h"

#include <algorithm>
#include <array>
#include <utility>

#include "app/ui/toolkit/theme.h"
#include "app/ui/toolkit/widgets.h"
#include "base/formatted.h"
#include "base/text.h"
#include "compute/plans/dive/dive.h"
#include "compute/scenes/scene/scene_fields.h"

namespace basins {
namespace {

Decimal parse_width(const std::string& text) {
  Decimal width = Decimal::parse(text);
  if (width < Decimal::power_of_ten(kMinWidthExponent) ||
      width > Decimal::power_of_ten(kMaxWidthExponent)) {
    throw InputError(formatted("the width must lie between 1e{} and 1e{}", kMinWidthExponent,
                               kMaxWidthExponent));
  }
  return width;
}

/// Returns the radius if the user has typed one.
std::optional<std::string> draw_escape(const Scene& scene) {
  field_name("Escape at");
  auto typed = committed_text("##escape", scene.escape ? Decimal(*scene.escape).to_string() : "",
                              "automatic");
  tooltip("An orbit has escaped once |z| is above this radius. Leave it empty for automatic.");
  return typed;
}

/// Leaves the scene as it is if the text is refused.
void set_escape(std::string_view text, Scene& scene) {
  Scene changed = scene;
  std::ranges::find(scene_fields(), "escape", &SceneField::key)
      ->set(changed, trimmed(text).empty() ? "auto" : text);
  validate(changed);
  scene = std::move(changed);
}

void draw_quality(Scene& scene) {
  field_name("Smoothing");
  choose_samples(scene.samples);

  constexpr std::array<std::optional<int>, 8> kSteps{std::nullopt, 2, 5, 10, 20, 50, 200, 1000};
  field_name("Step limit");
  choose("##steps", scene.max_steps, kSteps, [](std::optional<int> steps) {
    return steps ? std::to_string(*steps) : std::string("automatic");
  });
  tooltip("How many steps an orbit may take. The automatic limit is enough for the view.");
}

/// Returns the clipboard's text if it is to become the centre.
std::optional<std::string> draw_depth_and_clipboard(const View& view) {
  field_name("Depth");
  ImGui::AlignTextToFramePadding();
  label(formatted("{:.1f} digits", -view.width.log10_abs()), theme::kText);
  tooltip("The width is 10 to the minus this.");
  const float width = theme::scaled(54);
  ImGui::SameLine();
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - 2 * width -
                       ImGui::GetStyle().ItemSpacing.x);
  if (button("Copy", "Copy the centre, with all its digits", true, width)) {
    ImGui::SetClipboardText(view.center.to_string().c_str());
  }
  ImGui::SameLine();
  if (!button("Paste", "Go to the centre that is on the clipboard", true, width)) {
    return std::nullopt;
  }
  const char* text = ImGui::GetClipboardText();
  return text != nullptr ? text : "";
}

/// Returns the number of digits if the user has typed one.
std::optional<std::string> draw_diving(const Session& session, Actions& actions,
                                       WindowState& state) {
  const float width = theme::scaled(54);
  const float gap = ImGui::GetStyle().ItemSpacing.x;
  field_name("Dive to");
  ImGui::SetNextItemWidth(-2 * (width + gap));
  const auto digits = committed_text("##dive", std::to_string(state.dive_digits));
  tooltip("The depth, in digits, at which a dive ends. From a deeper view it goes 30 further.");
  ImGui::SameLine();
  if (button("Dive", "Jump to a boundary point near the middle; D does so at the pointer", true,
             width)) {
    const Size size = session.scene().size;
    actions.emplace_back(DiveFrom{Pane::kFirst, {size.width / 2.0, size.height / 2.0}});
  }
  ImGui::SameLine();
  if (button(session.on_autopilot() ? "Stop" : "Auto",
             "The autopilot dives along the boundary until you take over (A)", true, width)) {
    actions.emplace_back(action::ToggleAutopilot{});
  }
  return digits;
}

void draw_projection(const View& view, Actions& actions, int covered_left) {
  Projection projection = view.projection;
  field_name("Show");
  choose_named("##projection", projection,
               std::array{"The plane", "The inverted plane", "The Riemann sphere"});
  tooltip("The last two show what happens at infinity. Drag the sphere to turn it.");
  if (projection != view.projection) {
    actions.emplace_back(action::Project{projection, covered_left});
  }
  double degrees = view.rotation;
  field_name("Rotation");
  if (slider("##rotation", degrees, {-180, 180, "%.1f°"})) {
    actions.emplace_back(action::SetRotation{degrees});
  }
  if (ImGui::IsItemDeactivated()) {
    actions.emplace_back(action::EndGesture{});
  }
  tooltip("Or hold Ctrl and drag the picture. Ctrl+click here to type a number.");
}

void draw_copies(Size size, Actions& actions) {
  const PixelPosition middle{size.width / 2.0, size.height / 2.0};
  field_name("A copy");
  if (button("Find", "Frame a small Mandelbrot set near the middle; M does so at the pointer")) {
    actions.emplace_back(FindCopy{middle});
  }
  ImGui::SameLine();
  if (button("Fly there", "Find one, and fly down to it (Shift+M)")) {
    actions.emplace_back(FindCopy{middle, true});
  }
}

}  // namespace

void ViewPanel::draw(const Session& session, Actions& actions, WindowState& state,
                     int covered_left) {
  if (!section("View", false)) {
    return;
  }
  Scene scene = session.scene();
  field_name("Centre");
  auto centre = committed_text("##centre", scene.view.center.to_string());
  tooltip("The middle of the window, with all its digits. Enter applies it.");
  field_name("Width");
  const auto width = committed_text("##width", scene.view.width.to_string());
  tooltip("How much of the plane the window spans, such as 4 or 1e-6. Enter applies it.");
  if (auto pasted = draw_depth_and_clipboard(scene.view)) {
    centre = std::move(pasted);
  }
  draw_projection(scene.view, actions, covered_left);
  const auto digits = draw_diving(session, actions, state);
  if (scene.has_plane()) {
    draw_copies(scene.size, actions);
  }
  draw_quality(scene);
  const auto escape = draw_escape(scene);

  try {
    if (centre) {
      scene.view.center = DecimalComplex::parse(*centre);
    }
    if (width) {
      scene.view.width = parse_width(*width);
    }
    if (centre) {
      validate(scene);
    }
    if (escape) {
      set_escape(*escape, scene);
      error_.clear();
    }
    if (digits) {
      const int number = parse_whole_number(*digits);
      width_after_dive(number);
      state.dive_digits = number;
      error_.clear();
    }
  } catch (const InputError& error) {
    error_ = error.what();
    scene = session.scene();
  }
  if (scene != session.scene()) {
    error_.clear();
    actions.emplace_back(action::ChangeSettings{scene});
  }
  if (!error_.empty()) {
    const FontSize small(theme::kSmallFontSize);
    paragraph(error_, theme::kError);
  }
}

}  // namespace basins
