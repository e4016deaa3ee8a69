#include "app/ui/windows/export_window.h"

#include <imgui.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "app/ui/picture/pane_area.h"
#include "app/ui/toolkit/theme.h"
#include "app/ui/toolkit/widgets.h"
#include "base/formatted.h"
#include "platform/folders.h"

namespace basins {
namespace {

struct Preset {
  const char* name;
  Size size;
};

/// Those without a height take the window's shape.
constexpr std::array kPresets{
    Preset{"As the window, 3840 wide", {3840, 0}},
    Preset{"As the window, 10,000 wide", {10000, 0}},
    Preset{"As the window, 30,000 wide", {30000, 0}},
    Preset{"Full HD screen", {1920, 1080}},
    Preset{"4K screen", {3840, 2160}},
    Preset{"8K screen", {7680, 4320}},
    Preset{"Square", {4096, 4096}},
    Preset{"A4 at 300 dpi", {3508, 2480}},
    Preset{"A2 at 300 dpi", {7016, 4961}},
    Preset{"A0 at 300 dpi", {14043, 9933}},
};

}  // namespace

bool size_fields(Size& size, int most) {
  field_name("Pixels");
  const float half = share_of_row(2);
  ImGui::SetNextItemWidth(half);
  ImGui::InputInt("##width", &size.width, 0);
  tooltip(formatted("The width, up to {}", most));
  ImGui::SameLine();
  ImGui::SetNextItemWidth(half);
  const bool changed = ImGui::InputInt("##height", &size.height, 0);
  tooltip(formatted("The height, up to {}", most));
  size = {std::clamp(size.width, 1, most), std::clamp(size.height, 1, most)};
  return changed;
}

void draw_export_progress(Exports& exports) {
  if (!exports.busy()) {
    return;
  }
  const float width = theme::scaled(70);
  ImGui::ProgressBar(static_cast<float>(exports.share()),
                     {-width - ImGui::GetStyle().ItemSpacing.x, 0},
                     exports.progress_text().c_str());
  ImGui::SameLine();
  if (button("Cancel", "Stop, and leave no partial file", true, width)) {
    exports.cancel();
  }
}

void ExportWindow::draw_size(Size window) {
  field_name("Size");
  if (ImGui::BeginCombo("##preset", "choose…",
                        ImGuiComboFlags_NoArrowButton | ImGuiComboFlags_HeightLarge)) {
    for (const Preset& preset : kPresets) {
      if (ImGui::Selectable(preset.name)) {
        size_ = preset.size;
        has_window_shape_ = preset.size.height == 0;
      }
    }
    ImGui::EndCombo();
  }
  tooltip("Some usual sizes");
  if (has_window_shape_) {
    size_.height =
        static_cast<int>(std::lround(size_.width * (window.height / (window.width + 0.0))));
  }
  if (size_fields(size_, kMaxSide)) {
    has_window_shape_ = false;
  }
  field_name("");
  ImGui::Checkbox("The window's shape", &has_window_shape_);
  tooltip(
      "In any other shape, the picture is as wide as the window and shows more or less above and "
      "below.");
}

void ExportWindow::draw(bool& open, const Session& session, DeviceChoice device, Exports& exports,
                        FileDialog& dialog) {
  const ToolWindow window("Export a picture", open, 380);
  if (session.has_second_pane()) {
    field_name("Picture");
    choose_pane(session, pane_);
  }
  draw_size(session.scene().size);
  choose_samples(samples_);
  field_name("Colour depth");
  choose("##bits", bits_, std::array{8, 16}, [](int bits) { return formatted("{} bits", bits); });
  tooltip("For each channel. 16 bits leave room for editing, and make a much larger file.");
  field_name("DPI");
  ImGui::InputInt("##dpi", &dots_per_inch_, 0);
  tooltip("Dots per inch, which tell a printer the picture's size");
  dots_per_inch_ = std::clamp(dots_per_inch_, 1, kMaxDotsPerInch);
  constexpr double kCentimetresPerInch = 2.54;
  const double centimetres = kCentimetresPerInch / dots_per_inch_;
  label(formatted("{:.1f} × {:.1f} cm, {:.1f} megapixels", size_.width * centimetres,
                  size_.height * centimetres, static_cast<double>(size_.area()) / 1e6),
        theme::kQuietText);

  if (button("Export…", "Choose a file. You can go on exploring while it is written.", true, -1)) {
    Keyframe picture{session.scene_to_save(pane_), session.document().formula};
    picture.scene.size = size_;
    picture.scene.samples = samples_;
    const PosterSettings settings{bits_, dots_per_inch_};
    dialog.ask({"Export a picture", true, usual_folder() / name_from_clock(".png"), "*.png",
                [=, &exports](const std::filesystem::path& path) {
                  exports.save_poster(with_extension(path, ".png"), picture, settings, device);
                }});
  }
  draw_export_progress(exports);
}

}  // namespace basins
