#include "app/ui/windows/orbit_window.h"

#include <array>
#include <utility>

#include "app/ui/toolkit/docks.h"
#include "app/ui/toolkit/plot.h"
#include "app/ui/toolkit/theme.h"
#include "app/ui/toolkit/widgets.h"
#include "base/formatted.h"
#include "compute/measures/analysis/digits.h"

namespace basins {
namespace {

constexpr std::array kColours{theme::kPinned, theme::kAccent};

void draw_fate(const NamedOrbit& named) {
  if (named.orbit != nullptr) {
    paragraph(named.orbit->fate, theme::kText);
  } else if (named.error.empty()) {
    paragraph(named.has_start ? "Following the orbit…" : "Point at the picture.",
              theme::kQuietText);
  } else {
    paragraph(named.error, theme::kError);
  }
}

void draw_errors(std::span<const NamedOrbit> orbits) {
  std::string measures;
  for (const NamedOrbit& named : orbits) {
    if (named.orbit != nullptr && measures != named.orbit->error_name) {
      measures += formatted("{}{}", measures.empty() ? "" : "; ", named.orbit->error_name);
    }
  }
  label("Error: " + measures, theme::kQuietText);
  Plot plot("errors", 150, {"step"}, {.is_logarithmic = true});
  for (std::size_t k = 0; k < orbits.size(); ++k) {
    if (const TracedOrbit* orbit = orbits[k].orbit) {
      plot.points(counted(0, orbit->log10_errors.size()), orbit->log10_errors, kColours.at(k));
    }
  }
}

void draw_iterates(const TracedOrbit& orbit) {
  constexpr int kShownDigits = 12;
  constexpr float kNumberWidth = 40;
  ImGui::PushStyleVarY(ImGuiStyleVar_FramePadding, 0);
  scrolling_rows("iterates", orbit.iterates.size(), [&](std::size_t k) {
    label(std::to_string(k), theme::kQuietText);
    ImGui::SameLine(theme::scaled(kNumberWidth));
    label(typeset(brief_digits(orbit.iterates[k], kShownDigits).to_string()), theme::kText);
  });
  ImGui::PopStyleVar();
  if (button("Copy", "Copy the iterates, as 'basins orbit' prints them")) {
    std::string text;
    for (std::size_t k = 0; k < orbit.iterates.size(); ++k) {
      const DecimalComplex z = printed_digits(orbit.iterates[k]);
      text += formatted("{} {} {}\n", k, z.re.to_string(), z.im.to_string());
    }
    ImGui::SetClipboardText(text.c_str());
  }
}

void draw_orbit_start(const Session& session, Actions& actions, std::string& error) {
  const std::optional<DecimalComplex> pin = session.scene().second_pane.pin;
  const float width = theme::scaled(64);
  ImGui::SetNextItemWidth(-(width + ImGui::GetStyle().ItemSpacing.x));
  if (const auto start =
          committed_number("##start", pin, "Click the picture, or type a start", error)) {
    actions.emplace_back(action::Pin{start});
  }
  ImGui::SameLine();
  if (button("Unpin", "Follow the pointer again", pin.has_value(), width)) {
    actions.emplace_back(action::Pin{});
  }
  if (!error.empty()) {
    paragraph(error, theme::kError);
  }
}

}  // namespace

void OrbitWindow::draw(bool& open, const Session& session, Actions& actions,
                       std::span<const NamedOrbit> orbits) {
  const ToolWindow window("orbit", "Orbit", ToolWindow::Dock::kRight);
  open = !window.was_closed();
  draw_orbit_start(session, actions, error_);
  const FontSize small(theme::kSmallFontSize);
  for (std::size_t k = 0; k < orbits.size(); ++k) {
    if (orbits.size() > 1) {
      label(orbits[k].name, kColours.at(k));
    }
    draw_fate(orbits[k]);
  }
  if (orbits.front().orbit == nullptr) {
    return;
  }
  draw_errors(orbits);
  if (orbits.size() == 1) {
    draw_iterates(*orbits.front().orbit);
  } else if (ImGui::BeginTabBar("methods")) {
    for (const NamedOrbit& named : orbits) {
      const char* title = &named == orbits.data() ? "Left" : "Right";
      if (named.orbit != nullptr && ImGui::BeginTabItem(title)) {
        draw_iterates(*named.orbit);
        ImGui::EndTabItem();
      }
    }
    ImGui::EndTabBar();
  }
}

}  // namespace basins
