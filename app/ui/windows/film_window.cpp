#include "app/ui/windows/film_window.h"

#include <imgui.h>

#include <algorithm>
#include <array>
#include <utility>

#include "app/io/video_file.h"
#include "app/ui/toolkit/docks.h"
#include "app/ui/toolkit/theme.h"
#include "app/ui/toolkit/widgets.h"
#include "app/ui/windows/export_window.h"
#include "base/formatted.h"
#include "base/text.h"
#include "compute/scenes/scene/plane.h"
#include "compute/scenes/scene/scene_iteration.h"
#include "compute/scenes/scene/scene_text.h"
#include "platform/folders.h"

namespace basins {
namespace {

using EditKind = KeyframeEdit::Kind;

constexpr ImVec2 kKeyframeSize{96, 54};

bool can_keep(const Session& session) {
  return is_reading_of(*session.document().formula, session.scene()) && !session.previewing();
}

bool flowing_button(const char* title, std::string_view help, float width, bool is_enabled = true) {
  flow(width);
  return button(title, help, is_enabled, theme::scaled(width));
}

/// Empty text stands for no number. Text that is none is refused with a notice.
void seconds_field(const char* id, const std::string& hint, std::optional<double>& seconds,
                   Actions& actions) {
  const auto text = committed_text(id, seconds ? Decimal(*seconds).to_string() : "", hint.c_str());
  if (!text) {
    return;
  }
  try {
    const auto typed =
        trimmed(*text).empty() ? std::nullopt : std::optional(Decimal::parse(*text).to_double());
    validate(Scene{.timing = {.leg_seconds = typed}});
    seconds = typed;
  } catch (const InputError& error) {
    actions.emplace_back(Notice{error.what(), true});
  }
}

}  // namespace

void FilmWindow::follow_list(const std::vector<Document>& keyframes) {
  if (std::exchange(revision_, list_.revision()) == list_.revision()) {
    return;
  }
  std::vector<Keyframe> scenes;
  keys_.clear();
  for (const Document& document : keyframes) {
    scenes.push_back({document.scene, document.formula});
    keys_.push_back(scene_to_text(picture_alone(document.scene)));
  }
  cards_.forget([&](const std::string& key) { return std::ranges::count(keys_, key) == 0; });
  film_.reset();
  why_no_film_ = "A film leads from each keyframe to the next. Add two or more.";
  try {
    film_ =
        std::make_shared<const Film>(std::move(scenes), list_.format().size, list_.format().loops);
  } catch (const InputError& error) {
    why_no_film_ = keyframes.size() > 1 ? error.what() : why_no_film_;
  }
}

bool FilmWindow::draw(const Session& session, Actions& actions, DeviceChoice device,
                      Exports& exports, FileDialog& dialog) {
  const std::string name = list_.named_path().stem();
  const ToolWindow window("film", name.empty() ? "Film" : "Film: " + name,
                          ToolWindow::Dock::kBottom);
  if (window.appears()) {
    list_.refresh();
  }
  if (const std::vector<Document>* keyframes = list_.documents()) {
    follow_list(*keyframes);
    draw_keyframes(*keyframes, session, actions);
    draw_chosen(*keyframes, session, actions);
    draw_player(keyframes->size());
    draw_format();
    draw_files(device, exports, dialog);
  } else {
    label("reading the keyframes…", theme::kAccent);
  }
  return !window.was_closed();
}

void FilmWindow::draw_keyframes(const std::vector<Document>& keyframes, const Session& session,
                                Actions& actions) {
  const ImVec2 size{theme::scaled(kKeyframeSize.x), theme::scaled(kKeyframeSize.y)};
  ImGui::BeginChild("keyframes", {0, size.y + ImGui::GetStyle().ScrollbarSize}, 0,
                    ImGuiWindowFlags_HorizontalScrollbar | ImGuiWindowFlags_NoNavInputs);
  for (std::size_t k = 0; k < keyframes.size(); ++k) {
    const Scene& scene = keyframes[k].scene;
    ImGui::PushID(static_cast<int>(k));
    if (cards_.draw(keys_[k], scene, size, k == chosen_)) {
      chosen_ = k;
      Document opened = keyframes[k];
      opened.scene.timing = {};
      actions.emplace_back(action::Open{std::move(opened)});
    }
    ImGui::PopID();
    tooltip(formatted("Go to {}, {} wide", typeset(shortened(scene.formula, 60)),
                      scene.view.width.rounded_to_digits(2).to_string()));
    ImGui::SameLine();
    if (film_ && (k + 1 < keyframes.size() || list_.format().loops)) {
      const FontSize small(theme::kSmallFontSize);
      const double seconds = (film_->time_of(k + 1) - film_->time_of(k)) * film_->seconds();
      const std::string hold =
          scene.timing.hold > 0 ? formatted("{:.1f} s +", scene.timing.hold) : "";
      label(formatted("{}\n{:.1f} s {}", hold, seconds - scene.timing.hold,
                      k + 1 < keyframes.size() ? "→" : "↺"),
            theme::kQuietText);
      ImGui::SameLine();
    }
  }
  ImGui::BeginDisabled(!can_keep(session));
  if (ImGui::Button("Add\nthis view", size)) {
    chosen_ = keyframes.size();
    actions.emplace_back(action::EditKeyframes{{EditKind::kAppend, session.document()}});
    ImGui::SetScrollX(ImGui::GetCursorPosX() + ImGui::GetScrollMaxX() + 2 * size.x);
  }
  ImGui::EndDisabled();
  tooltip("Make the scene the film's next keyframe");
  ImGui::EndChild();
}

void FilmWindow::draw_chosen(const std::vector<Document>& keyframes, const Session& session,
                             Actions& actions) {
  // The row stays while there is no keyframe, so that the frame keeps its size.
  const std::size_t index = std::min(chosen_, std::max<std::size_t>(keyframes.size(), 1) - 1);
  const Document& keyframe = keyframes.empty() ? session.document() : keyframes[index];
  ImGui::BeginDisabled(keyframes.empty());
  Timing timing = keyframe.scene.timing;
  std::optional<double> hold = timing.hold > 0 ? std::optional(timing.hold) : std::nullopt;
  ImGui::AlignTextToFramePadding();
  label(formatted("Keyframe {}", index + 1), theme::kText);
  flow(50, "Hold");
  seconds_field("##hold", "0", hold, actions);
  timing.hold = hold.value_or(0);
  tooltip("The film rests here for so many seconds.");
  flow(56, "Leg");
  seconds_field("##leg", "auto", timing.leg_seconds, actions);
  tooltip("The seconds to the next keyframe. Leave it empty for a comfortable speed; 0 is a cut.");
  flow(124);
  choose_named("##easing", timing.easing,
               std::array{"Steady", "Ease in and out", "Ease in", "Ease out"});
  tooltip("Whether this leg gathers speed, slows down, or both");
  const bool updates =
      flowing_button("Update", "Put this view in the keyframe's place; Ctrl+Z takes that back", 72,
                     can_keep(session));
  if (updates || timing != keyframe.scene.timing) {
    Document replacement = updates ? session.document() : keyframe;
    replacement.scene.timing = timing;
    actions.emplace_back(
        action::EditKeyframes{{EditKind::kReplace, keyframe, index, std::move(replacement)}});
  }
  if (flowing_button("←", "Make it come earlier", 30, index > 0)) {
    actions.emplace_back(action::EditKeyframes{{EditKind::kMoveEarlier, keyframe, index}});
    chosen_ = index - 1;
  }
  if (flowing_button("→", "Make it come later", 30, index + 1 < keyframes.size())) {
    actions.emplace_back(
        action::EditKeyframes{{EditKind::kMoveEarlier, keyframes[index + 1], index + 1}});
    chosen_ = index + 1;
  }
  if (flowing_button("Remove", "Take it out of the film; Ctrl+Z puts it back", 76)) {
    actions.emplace_back(action::EditKeyframes{{EditKind::kRemove, keyframe, index}});
  }
  ImGui::EndDisabled();
}

void FilmWindow::draw_player(std::size_t keyframes) {
  const float width = theme::scaled(64);
  if (button(preview_.is_playing() ? "Pause###play" : "Play###play",
             "Preview the film in the frame", film_ != nullptr, width)) {
    preview_.play_or_pause();
  }
  ImGui::SameLine();
  if (!film_) {
    label(why_no_film_, theme::kQuietText);
    return;
  }
  ImGui::SetNextItemWidth(-(width + ImGui::GetStyle().ItemSpacing.x));
  const std::string format = formatted("%.2f of {:.1f} s", film_->seconds());
  if (double seconds = preview_.time() * film_->seconds();
      slider("##time", seconds, {0, film_->seconds(), format.c_str()})) {
    preview_.show(seconds / film_->seconds());
  }
  tooltip("Drag to see any moment. The notches are the keyframes.");
  const ImVec2 least = ImGui::GetItemRectMin();
  const float inset = ImGui::GetStyle().FrameRounding;
  for (std::size_t k = 0; k < keyframes; ++k) {
    const float x = std::lerp(least.x + inset, ImGui::GetItemRectMax().x - inset,
                              static_cast<float>(film_->time_of(k)));
    ImGui::GetWindowDrawList()->AddLine({x, least.y}, {x, least.y + theme::scaled(5)}, theme::kText,
                                        theme::scaled(2));
  }
  ImGui::SameLine();
  if (button("Leave", "Go back to the scene that you were in", preview_.is_on(), width)) {
    preview_.end();
  }
}

void FilmWindow::draw_format() {
  FilmFormat format = list_.format();
  ImGui::Checkbox("Loop", &format.loops);
  tooltip("Lead back to the first keyframe, so that the film repeats without a seam");
  flow(86);
  choose("##rate", format.frames_per_second, std::array<double, 5>{24, 25, 30, 50, 60},
         [](double rate) { return formatted("{} fps", rate); });
  tooltip("Frames a second");
  size_fields(format.size, kMaxFilmSide);
  if (format != list_.format()) {
    list_.set_format(format);
  }
}

void FilmWindow::draw_files(DeviceChoice device, Exports& exports, FileDialog& dialog) {
  const std::filesystem::path named = list_.named_path().empty()
                                          ? usual_folder() / name_from_clock(kFilmExtension)
                                          : list_.named_path();
  if (flowing_button("Open…", "Take up a film that was saved. The one in hand is kept.", 68)) {
    dialog.ask({"Open a film", false, named.parent_path() / "", "*.film",
                [this](const std::filesystem::path& path) { list_.open(path); }});
  }
  if (flowing_button("Save…", "Save the keyframes as a .film file, which basins video takes too",
                     68)) {
    dialog.ask({"Save the film", true, named, "*.film", [this](const std::filesystem::path& path) {
                  list_.save_as(with_extension(path, kFilmExtension));
                }});
  }
  if (flowing_button("Export…",
                     "As .mp4 or .webm; a name without an extension becomes a folder of PNGs", 80,
                     film_ != nullptr)) {
    const FilmSettings settings{.frames_per_second = list_.format().frames_per_second,
                                .device = device};
    dialog.ask({"Export a film", true, std::filesystem::path(named).replace_extension(".mp4"),
                "*.mp4 *.webm",
                [&exports, settings, film = film_](const std::filesystem::path& path) {
                  exports.save_film(path, *film, settings);
                }});
  }
  if (const auto doubt = doubt_about_video("film.mp4", list_.format().size)) {
    paragraph(*doubt, theme::kWarning);
  }
  draw_export_progress(exports);
}

void FilmWindow::advance(double seconds, bool is_open, const Session& session, Actions& actions) {
  preview_.advance(seconds, is_open ? film_ : nullptr, list_.format().loops, session, actions);
}

}  // namespace basins
