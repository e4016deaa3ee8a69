#include "app/ui/panels/method_panel.h"

#include "app/ui/toolkit/theme.h"
#include "app/ui/toolkit/widgets.h"
#include "base/formatted.h"
#include "compute/formulas/method/method.h"
#include "compute/measures/analysis/order.h"

namespace basins {
namespace {

std::string describe_speed(const Method& method, const Parameters& parameters) {
  const std::string evaluations =
      formatted("{} evaluation{}", method.evaluations, method.evaluations == 1 ? "" : "s");
  const std::optional<MeasuredOrder> measured = measure_order(method, parameters);
  if (!measured) {
    return "Does not converge near a root  ·  " + evaluations;
  }
  return formatted(
      "Order {:.2f}{}  ·  {}  ·  efficiency {:.3f}", measured->order,
      measured->multiplicity > 1 ? formatted(" at a {}-fold root", measured->multiplicity) : "",
      evaluations, measured->efficiency_index);
}

}  // namespace

void draw_method_chooser(const Session& session, Actions& actions) {
  const Scene& scene = session.scene();
  const bool own = !scene.method_text.empty();
  const std::string shown = own ? scene.method + " (yours)" : session.document().method->title;
  if (scene.is_map) {
    button("A map needs no method", "Choose \"Roots of f\" to use one", false,
           ImGui::CalcItemWidth());
    return;
  }
  const bool open = ImGui::BeginCombo("##method", shown.c_str(), ImGuiComboFlags_HeightLargest);
  if (!open) {
    tooltip("The iteration that is applied to the formula");
    return;
  }
  for (const std::string_view name : built_in_method_names()) {
    const std::shared_ptr<const Method> method = built_in_method(name);
    if (ImGui::Selectable(method->title.c_str(), !own && name == scene.method)) {
      actions.emplace_back(
          action::SetMethod{.name = std::string(name), .method = method, .built_in = true});
    }
    tooltip(method->description);
  }
  ImGui::EndCombo();
}

MethodPanel::MethodPanel(const Wake& wake)
    : measuring_(
          [](const Subject& subject, const std::stop_token&) {
            return describe_speed(*subject.first, subject.second);
          },
          wake),
      editor_(wake) {}

const std::string& MethodPanel::figures(const Document& document) {
  const Subject subject{document.method,
                        parameter_values(*document.method, document.scene.parameters)};
  if (subject != measured_) {
    measured_ = subject;
    measuring_.request(subject);
  }
  if (const auto result = measuring_.take()) {
    figures_ = result->output.value_or(result->error.what());
  }
  return figures_;
}

void MethodPanel::draw(const Session& session) {
  const Document& document = session.document();
  if (document.scene.is_map || !section("Method", !document.scene.has_plain_newton())) {
    return;
  }
  {
    const FontSize small(theme::kSmallFontSize);
    if (!document.method->description.empty()) {
      paragraph(document.method->description, theme::kQuietText);
    }
    paragraph(figures(document), theme::kText);
    tooltip(
        "The order of convergence as measured at a simple root, the values of f and its "
        "derivatives that a step takes, and order^(1/evaluations).");
  }
  if (button("Edit the method…", "Change the method as text, or open and save your own")) {
    editor_.open();
  }
  ImGui::Spacing();
}

void MethodPanel::draw_editor(const Session& session, Actions& actions) {
  if (editor_.is_open() && !session.scene().is_map) {
    editor_.draw(session, actions, figures(session.document()));
  }
}

}  // namespace basins
