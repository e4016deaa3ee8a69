#include "app/ui/view_panel.h"

#include <array>

#include "app/ui/theme.h"
#include "app/ui/widgets.h"
#include "compute/base/formatted.h"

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

/// A menu of round numbers, in which `name` gives the words for each.
template <typename Value, std::size_t Count, typename Name>
void choose(const char* id, Value& value, const std::array<Value, Count>& choices, Name name) {
  if (ImGui::BeginCombo(id, name(value).c_str(), ImGuiComboFlags_NoArrowButton)) {
    for (const Value& choice : choices) {
      if (ImGui::Selectable(name(choice).c_str(), choice == value)) {
        value = choice;
      }
    }
    ImGui::EndCombo();
  }
}

void draw_quality(Scene& scene) {
  constexpr std::array kSamples{1, 4, 16, 64};
  field_name("Smoothing");
  choose("##samples", scene.samples, kSamples, [](int samples) {
    return samples == 1 ? std::string("off") : formatted("up to {} samples", samples);
  });
  tooltip("Anti-aliasing: the samples are spent where neighbouring pixels differ.");

  constexpr std::array<std::optional<int>, 8> kSteps{std::nullopt, 2, 5, 10, 20, 50, 200, 1000};
  field_name("Step limit");
  choose("##steps", scene.max_steps, kSteps, [](std::optional<int> steps) {
    return steps ? std::to_string(*steps) : std::string("automatic");
  });
  tooltip("How many steps an orbit may take. The automatic limit is enough for the view.");
}

}  // namespace

void ViewPanel::draw(Session& session) {
  if (!section("View", false)) {
    return;
  }
  Scene scene = session.scene();
  field_name("Centre");
  const auto centre = committed_text("##centre", scene.view.center.to_string());
  tooltip("The middle of the window, with all its digits. Enter applies it.");
  field_name("Width");
  const auto width = committed_text("##width", scene.view.width.to_string());
  tooltip("How much of the plane the window spans, such as 4 or 1e-6. Enter applies it.");
  draw_quality(scene);

  try {
    if (centre) {
      scene.view.center = DecimalComplex::parse(*centre);
    }
    if (width) {
      scene.view.width = parse_width(*width);
    }
  } catch (const InputError& error) {
    error_ = error.what();
  }
  if (scene != session.scene()) {
    error_.clear();
    session.apply(action::ChangeSettings{scene});
  }
  if (!error_.empty()) {
    const FontSize small(theme::kSmallFontSize);
    paragraph(error_, theme::kError);
  }
}

}  // namespace basins
