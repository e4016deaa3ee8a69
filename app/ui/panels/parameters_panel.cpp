#include "app/ui/panels/parameters_panel.h"

#include <algorithm>
#include <cmath>

#include "app/ui/toolkit/theme.h"
#include "app/ui/toolkit/widgets.h"

namespace basins {
namespace {

/// A power of two that leaves room about the value.
double range_for(const DecimalComplex& value) {
  const std::complex<double> z = value.to_complex();
  const double size = std::clamp(std::max(std::abs(z.real()), std::abs(z.imag())), 1.0, 1e30);
  return std::exp2(std::ceil(std::log2(1.25 * size)));
}

bool slide_part(const char* id, const char* format, Decimal& part, double range) {
  constexpr int kDigits = 4;
  double value = part.to_double();
  const bool moved = slider(id, value, {-range, range, format}) && std::isfinite(value);
  if (moved) {
    part = Decimal(value).rounded_to_digits(kDigits);
  }
  return moved;
}

}  // namespace

void ParametersPanel::draw(const Session& session, Actions& actions) {
  const Parameters parameters = session.document().parameters();
  if (parameters.empty() || !section("Parameters", true)) {
    return;
  }
  for (const auto& [name, value] : parameters) {
    ImGui::PushID(name.c_str());
    draw_parameter(actions, name, value);
    ImGui::PopID();
  }
  const FontSize small(theme::kSmallFontSize);
  if (!error_.empty()) {
    paragraph(error_, theme::kError);
  }
  paragraph("Or drag its diamond on the picture.", theme::kQuietText);
  ImGui::Spacing();
}

void ParametersPanel::draw_parameter(Actions& actions, const std::string& name,
                                     const DecimalComplex& value) {
  field_name(name);
  if (const auto typed = committed_number("##value", value, "", error_)) {
    actions.emplace_back(action::SetParameter{name, *typed});
    actions.emplace_back(action::EndGesture{});
  }
  tooltip("Its value, such as 0.75+0.5i. Enter applies it.");

  double& range = ranges_[name];
  if (range == 0 || !ImGui::IsAnyItemActive()) {
    range = range_for(value);
  }
  DecimalComplex changed = value;
  ImGui::PushItemWidth((ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2);
  bool moved = slide_part("##re", "re %.3f", changed.re, range);
  bool released = ImGui::IsItemDeactivated();
  tooltip("The real part");
  ImGui::SameLine();
  moved |= slide_part("##im", "im %.3f", changed.im, range);
  released |= ImGui::IsItemDeactivated();
  tooltip("The imaginary part");
  ImGui::PopItemWidth();
  if (moved) {
    actions.emplace_back(action::SetParameter{name, changed});
  }
  if (released) {
    actions.emplace_back(action::EndGesture{});
  }
}

}  // namespace basins
