#include "app/ui/windows/export_window.h"

#include <imgui.h>

#include <algorithm>
#include <array>

#include "app/ui/picture/pane_area.h"
#include "app/ui/toolkit/docks.h"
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

constexpr std::array kPresets{
    Preset{"Full HD screen", {1920, 1080}},    Preset{"4K screen", {3840, 2160}},
    Preset{"8K screen", {7680, 4320}},         Preset{"Square", {4096, 4096}},
    Preset{"Letter at 300 dpi", {3300, 2550}}, Preset{"A4 at 300 dpi", {3508, 2480}},
    Preset{"A3 at 300 dpi", {4961, 3508}},     Preset{"A2 at 300 dpi", {7016, 4961}},
    Preset{"A0 at 300 dpi", {14043, 9933}},
};

Size turned(Size size) {
  return {size.height, size.width};
}

/// A number counts once it is typed whole, so that the frame does not leap at each digit.
void whole_number_field(const char* id, int& value, int most, std::string_view what) {
  int typed = value;
  ImGui::InputInt(id, &typed, 0);
  value = ImGui::IsItemDeactivatedAfterEdit() ? std::clamp(typed, 1, most) : value;
  tooltip(formatted("{}, up to {}", what, most));
}

void choose_marks(const Session& session, Actions& actions, const Marks& instruments) {
  Scene scene = session.scene();
  bool has_marks = scene.marks != Marks();
  flow(76);
  if (ImGui::Checkbox("Marks", &has_marks)) {
    const Marks usual{.orbit = scene.second_pane.pin.has_value(), .axes = true, .roots = true};
    const Marks chosen = instruments == Marks{.orbit = instruments.orbit} ? usual : instruments;
    scene.marks = has_marks ? chosen : Marks();
    actions.emplace_back(action::ChangeSettings{scene});
  }
  tooltip(
      "Draw the pinned orbit, the axes and the roots into the picture, or else what is switched on "
      "under Instruments");
}

}  // namespace

void size_fields(Size& size, int most) {
  flow(66);
  whole_number_field("##width", size.width, most, "The width in pixels");
  flow(66, "×");
  whole_number_field("##height", size.height, most, "The height in pixels");
  flow(90);
  if (bool is_portrait = size.height > size.width; ImGui::Checkbox("Portrait", &is_portrait)) {
    size = turned(size);
  }
  tooltip("Swap the width and the height");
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

void ExportWindow::draw_size() {
  const bool is_portrait = size_.height > size_.width;
  const auto* chosen =
      std::ranges::find(kPresets, is_portrait ? turned(size_) : size_, &Preset::size);
  ImGui::SetNextItemWidth(theme::scaled(160));
  if (ImGui::BeginCombo("##preset", chosen != kPresets.end() ? chosen->name : "Your own size",
                        ImGuiComboFlags_HeightLarge)) {
    for (const Preset& preset : kPresets) {
      if (ImGui::Selectable(preset.name, &preset == chosen)) {
        size_ = is_portrait ? turned(preset.size) : preset.size;
      }
    }
    ImGui::EndCombo();
  }
  tooltip("Some usual sizes");
  size_fields(size_, kMaxSide);
  flow(56, "DPI");
  whole_number_field("##dpi", dots_per_inch_, kMaxDotsPerInch,
                     "Dots per inch, which tell a printer the picture's size");
}

bool ExportWindow::draw(const Session& session, Actions& actions, const Marks& instruments,
                        DeviceChoice device, Exports& exports, FileDialog& dialog) {
  constexpr double kCentimetresPerInch = 2.54;
  const double centimetres = kCentimetresPerInch / dots_per_inch_;
  const ToolWindow window("export",
                          formatted("Export a picture of {:.1f} × {:.1f} cm, {:.1f} megapixels",
                                    size_.width * centimetres, size_.height * centimetres,
                                    static_cast<double>(size_.area()) / 1e6),
                          ToolWindow::Dock::kBottom);
  if (session.has_second_pane()) {
    choose_pane(session, pane_);
  }
  draw_size();
  ImGui::SetNextItemWidth(theme::scaled(160));
  choose_samples(samples_);
  flow(84);
  bits_ = session.scene().marks == Marks() ? bits_ : 8;
  choose("##bits", bits_, std::array{8, 16}, [](int bits) { return formatted("{} bits", bits); });
  tooltip(
      "For each channel. 16 bits leave room for editing, make a much larger file, and take no "
      "marks.");
  choose_marks(session, actions, instruments);
  flow(100);
  if (button("Export…", "Choose a file. You can go on exploring while it is written.", true,
             theme::scaled(100))) {
    Keyframe picture{session.scene_to_save(session.attended()), session.document().formula};
    picture.scene.size = size_;
    picture.scene.samples = samples_;
    const PosterSettings settings{bits_, dots_per_inch_};
    dialog.ask({"Export a picture", true, usual_folder() / name_from_clock(".png"), "*.png",
                [=, &exports](const std::filesystem::path& path) {
                  exports.save_poster(with_extension(path, ".png"), picture, settings, device);
                }});
  }
  draw_export_progress(exports);
  return !window.was_closed();
}

}  // namespace basins
