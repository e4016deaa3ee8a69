#include "app/ui/picture/status_bar.h"

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "app/session/framing.h"
#include "app/ui/toolkit/docks.h"
#include "app/ui/toolkit/theme.h"
#include "app/ui/toolkit/widgets.h"
#include "base/formatted.h"

namespace basins {
namespace {

constexpr float kHeight = 26;
constexpr float kItemGap = 20;

std::string frame_time_text(const Status& status) {
  const double milliseconds = status.progress.preview_seconds * 1000;
  const int coarseness = status.progress.preview_coarseness;
  return formatted("{:.{}f} ms", milliseconds, milliseconds < 1 ? 2 : 1) +
         (coarseness > 1 ? formatted(" at 1/{}", coarseness) : "");
}

/// Empty if the picture is finished and has no doubtful pixel.
std::string progress_text(const Status& status) {
  if (status.refused) {
    return "this scene cannot be drawn";
  }
  if (status.planning) {
    return "preparing…";
  }
  const auto percent = static_cast<int>(100 * status.progress.share);
  switch (status.progress.pass) {
    case Pass::kPreview:
      return "drawing…";
    case Pass::kSharpen:
      return formatted("sharpening {} %", percent);
    case Pass::kRefine:
      return formatted("refining {} %", percent);
    case Pass::kDone:
      break;
  }
  const std::size_t undecided = status.progress.undecided;
  return undecided == 0 ? ""
                        : formatted("{} undecided pixel{}", undecided, undecided == 1 ? "" : "s");
}

/// Against the default view. From logarithms, since the width may lie far outside double.
std::string zoom_text(const View& view) {
  constexpr double kLargestPlain = 5;
  constexpr double kSmallestPlain = -2;
  const double log_zoom = View().width.log10_abs() - view.width.log10_abs();
  if (log_zoom > kSmallestPlain && log_zoom < kLargestPlain) {
    return formatted("zoom {:.{}f}×", std::pow(10, log_zoom), log_zoom < 1 ? 2 : 0);
  }
  const double exponent = std::floor(log_zoom);
  return formatted("zoom {:.1f}e{:.0f}×", std::pow(10, log_zoom - exponent), exponent);
}

/// With the digits that a pixel is worth, as far as there is room.
std::string point_text(const Viewport& viewport, PixelPosition pointer) {
  constexpr int kMostDigits = 18;
  const DecimalComplex point = short_point_at(viewport, pointer);
  const DecimalComplex shown{point.re.rounded_to_digits(kMostDigits),
                             point.im.rounded_to_digits(kMostDigits)};
  return (shown == point ? " = " : " ≈ ") + typeset(shown.to_string());
}

void draw_left_side(const Status& status) {
  label(path_name(status.path.path), theme::kText);
  tooltip(status.path.reason);
  ImGui::SameLine();
  label(status.path.device, theme::kQuietText);
  tooltip(status.path.reason);
  ImGui::SameLine(0, theme::scaled(kItemGap));
  label(frame_time_text(status), theme::kQuietText);
  tooltip("The time of the last moving frame, and its share of the full resolution.");
  if (const std::string progress = progress_text(status); !progress.empty()) {
    const bool lasting =
        status.refused || (!status.planning && status.progress.pass == Pass::kDone);
    ImGui::SameLine(0, theme::scaled(kItemGap));
    label(progress, lasting ? theme::kWarning : theme::kAccent);
    tooltip(lasting ? "These orbits are chaotic or only creep, so their fate is not known."
                    : "The picture is not finished.");
  }
  if (status.exporting) {
    ImGui::SameLine(0, theme::scaled(kItemGap));
    label("exporting " + *status.exporting, theme::kAccent);
  }
  for (const auto& [is_on, text] : {std::pair{status.saving, "saving…"},
                                    {status.diving, "diving…"},
                                    {status.on_autopilot, "autopilot"}}) {
    if (is_on) {
      ImGui::SameLine(0, theme::scaled(kItemGap));
      label(text, theme::kAccent);
    }
  }
}

void draw_right_side(const Status& status) {
  std::string text = zoom_text(status.viewport.view);
  if (status.pointer && !ImGui::GetIO().WantCaptureMouse) {
    text = status.variable + point_text(status.viewport, *status.pointer) + "      " + text;
  }
  ImGui::SameLine(0, theme::scaled(kItemGap));
  const float spare = ImGui::GetContentRegionAvail().x - ImGui::CalcTextSize(text.c_str()).x;
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(spare, 0.0F));
  label(text, theme::kQuietText);
}

}  // namespace

float status_bar_height() {
  return std::round(theme::scaled(kHeight));
}

void draw_status_bar(const Status& status) {
  const FontSize small(theme::kSmallFontSize);
  const ImVec2 room = ImGui::GetIO().DisplaySize;
  const float height = status_bar_height();
  ImGui::SetNextWindowPos({0, room.y - height});
  ImGui::SetNextWindowSize({room.x, height});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
  ImGui::PushStyleVarY(ImGuiStyleVar_WindowPadding,
                       std::floor((height - ImGui::GetFontSize()) / 2));
  const bool visible = ImGui::Begin(
      kStatusLine, nullptr, kFloatingPanel | ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoNav);
  ImGui::PopStyleVar(3);
  if (visible) {
    draw_left_side(status);
    draw_right_side(status);
  }
  ImGui::End();
}

void draw_notices(std::span<const Notice> notices) {
  if (notices.empty()) {
    return;
  }
  const FontSize small(theme::kSmallFontSize);
  const ImVec2 room = ImGui::GetIO().DisplaySize;
  const float margin = theme::scaled(theme::kMargin);
  const FreeArea free = free_area();
  ImGui::SetNextWindowPos({free.right - margin, free.bottom - margin}, ImGuiCond_Always, {1, 1});
  if (ImGui::Begin("notices", nullptr, kFloatingPanel | ImGuiWindowFlags_NoInputs)) {
    const float width = std::max(free.right - free.left - (5 * margin), room.x / 4);
    for (const Notice& notice : notices) {
      paragraph(notice.text, notice.is_error ? theme::kError : theme::kText, width);
    }
  }
  ImGui::End();
}

}  // namespace basins
