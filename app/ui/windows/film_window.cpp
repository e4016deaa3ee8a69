#include "app/ui/windows/film_window.h"

#include <imgui.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "app/io/video_file.h"
#include "app/ui/toolkit/theme.h"
#include "app/ui/toolkit/widgets.h"
#include "app/ui/windows/export_window.h"
#include "base/formatted.h"
#include "compute/scenes/scene/scene_iteration.h"
#include "platform/folders.h"

namespace basins {
namespace {

std::vector<Keyframe> keyframes_of(const std::vector<Document>& documents) {
  std::vector<Keyframe> keyframes;
  keyframes.reserve(documents.size());
  for (const Document& document : documents) {
    keyframes.push_back({document.scene, document.formula});
  }
  return keyframes;
}

void draw_keyframe(const std::vector<Document>& keyframes, std::size_t row, Actions& actions) {
  const Scene& scene = keyframes[row].scene;
  const float side = ImGui::GetFrameHeight();
  const float gap = ImGui::GetStyle().ItemSpacing.x;
  const std::string text =
      formatted("{}   {}, {} wide###go", row + 1, typeset(shortened(scene.formula, 22)),
                scene.view.width.rounded_to_digits(2).to_string());
  ImGui::PushStyleVarX(ImGuiStyleVar_ButtonTextAlign, 0);
  if (button(text.c_str(), "Go to this keyframe", true, -2 * (side + gap))) {
    actions.emplace_back(action::Open{keyframes[row]});
  }
  ImGui::PopStyleVar();
  ImGui::SameLine();
  if (button("↑", "Make it come earlier", row > 0, side)) {
    actions.emplace_back(
        action::EditKeyframes{{KeyframeEdit::Kind::kMoveEarlier, keyframes[row], row}});
  }
  ImGui::SameLine();
  if (button("×", "Take it out of the film; Ctrl+Z puts it back", true, side)) {
    actions.emplace_back(action::EditKeyframes{{KeyframeEdit::Kind::kRemove, keyframes[row], row}});
  }
}

void draw_keyframes(const std::vector<Document>& keyframes, const Session& session,
                    Actions& actions) {
  for (std::size_t row = 0; row < keyframes.size(); ++row) {
    ImGui::PushID(static_cast<int>(row));
    draw_keyframe(keyframes, row, actions);
    ImGui::PopID();
  }
  const Document& document = session.document();
  const bool is_read = is_reading_of(*document.formula, document.scene);
  if (button("Add this view", "Make the scene the film's next keyframe",
             is_read && !session.previewing(), -1)) {
    actions.emplace_back(action::EditKeyframes{{KeyframeEdit::Kind::kAppend, document}});
  }
}

}  // namespace

void FilmWindow::draw(bool& open, const Session& session, Actions& actions, DeviceChoice device,
                      Exports& exports, FileDialog& dialog) {
  const ToolWindow window("Film", open, 420);
  if (ImGui::IsWindowAppearing()) {
    list_.refresh();
  }
  const std::vector<Document>* keyframes = list_.documents();
  if (keyframes == nullptr) {
    label("reading the keyframes…", theme::kAccent);
    return;
  }
  draw_keyframes(*keyframes, session, actions);
  if (std::exchange(revision_, list_.revision()) != list_.revision()) {
    playing_ = false;
    film_.reset();
  }
  if (keyframes->size() < 2) {
    paragraph("A film leads from each keyframe to the next. Add two or more.", theme::kQuietText);
    return;
  }
  if (!film_) {
    build_film(*keyframes);
  }
  ImGui::Separator();
  draw_preview(session, actions);
  draw_settings();
  if (button("Export…", "As .mp4 or .webm; a name without an extension becomes a folder of PNGs",
             true, -1)) {
    const FilmSettings settings{.seconds = seconds_,
                                .frames_per_second = static_cast<double>(frames_per_second_),
                                .device = device};
    dialog.ask({"Export a film", true, usual_folder() / name_from_clock(".mp4"), "*.mp4 *.webm",
                [&exports, settings, size = size_,
                 keyframes = keyframes_of(*keyframes)](const std::filesystem::path& path) {
                  exports.save_film(path, keyframes, size, settings);
                }});
  }
  draw_export_progress(exports);
}

void FilmWindow::build_film(const std::vector<Document>& keyframes) {
  film_.emplace(keyframes_of(keyframes), size_);
  seconds_ = seconds_are_chosen_ ? seconds_ : std::ceil(film_->seconds());
}

void FilmWindow::draw_preview(const Session& session, Actions& actions) {
  const float width = theme::scaled(64);
  if (button(playing_ ? "Pause" : "Play", "Preview the film in the window", true, width)) {
    playing_ = !playing_;
    time_ = playing_ && time_ >= 1 ? 0 : time_;
    show(actions);
  }
  ImGui::SameLine();
  ImGui::SetNextItemWidth(-(width + ImGui::GetStyle().ItemSpacing.x));
  if (ImGui::SliderFloat("##time", &time_, 0, 1, formatted("{:.1f} s", time_ * seconds_).c_str(),
                         ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat)) {
    playing_ = false;
    show(actions);
  }
  tooltip("Drag to see any moment. Two methods or looks fade in the film, but switch here.");
  ImGui::SameLine();
  if (button("Leave", "Go back to the scene that you were in", session.previewing(), width)) {
    actions.emplace_back(action::Preview{});
  }
}

void FilmWindow::draw_settings() {
  field_name("Seconds");
  seconds_are_chosen_ |= ImGui::InputDouble("##seconds", &seconds_, 0, 0, "%.1f");
  seconds_ = std::max(seconds_, 0.1);
  tooltip("The whole film's length. Its parts share that so that the speed is steady.");
  field_name("Frame rate");
  choose("##rate", frames_per_second_, std::array{24, 25, 30, 50, 60},
         [](int rate) { return formatted("{} a second", rate); });
  tooltip("Frames a second");
  size_fields(size_, kMaxFilmSide);
  if (const auto doubt = doubt_about_video("film.mp4", size_)) {
    paragraph(*doubt, theme::kWarning);
  }
}

void FilmWindow::advance(double seconds, bool open, const Session& session, Actions& actions) {
  if (!open && session.previewing()) {
    actions.emplace_back(action::Preview{});
  }
  playing_ = playing_ && open && session.previewing() && time_ < 1;
  if (playing_) {
    // After a pause the loop has slept for a long time.
    constexpr double kLongestStep = 0.25;
    time_ = std::min(time_ + static_cast<float>(std::min(seconds, kLongestStep) / seconds_), 1.0F);
    show(actions);
  }
}

void FilmWindow::show(Actions& actions) const {
  actions.emplace_back(action::Preview{film_.value().at(time_).scene});
}

}  // namespace basins
