#include "app/ui/windows/file_windows.h"

#include <imgui.h>

#include <utility>

#include "app/ui/toolkit/toolkit.h"
#include "compute/scenes/scene/scene_text.h"
#include "platform/folders.h"

namespace basins {

FileWindows::FileWindows(const Wake& wake)
    : files_(config_folder() / "basins" / "bookmarks", wake),
      keyframes_(state_folder() / "basins" / "keyframes.json", wake),
      exports_(wake),
      dialog_(wake),
      gallery_(wake),
      variations_(wake),
      film_(keyframes_, wake) {}

std::optional<std::pair<Size, Pane>> FileWindows::output(const WindowState& state) const {
  if (state.output == Output::kNone) {
    return std::nullopt;
  }
  return state.output == Output::kExport ? std::pair(export_.size(), export_.pane())
                                         : std::pair(keyframes_.format().size, Pane::kFirst);
}

void FileWindows::lay_out(const Session& session, Actions& actions, WindowState& state,
                          const Surroundings& surroundings) {
  surroundings_ = surroundings;
  const double covered_share = surroundings.pixels_covered / (session.scene().size.width + 0.0);
  const Page page = state.show_panel ? state.page : Page::kNone;
  if ((page == Page::kGallery && !gallery_.draw(session, files_, covered_share)) ||
      (page == Page::kVariations && !variations_.draw(session, actions, files_, covered_share))) {
    state.page = Page::kNone;
  }
  const DeviceChoice device = surroundings.device;
  if ((state.output == Output::kExport &&
       !export_.draw(session, actions, state.instruments.marks, device, exports_, dialog_)) ||
      (state.output == Output::kFilm && !film_.draw(session, actions, device, exports_, dialog_))) {
    state.output = Output::kNone;
  }
  dialog_.draw();
}

void FileWindows::carry_out(Request request, const Session& session, Actions& actions) {
  const auto open_file = [this, &session](const std::filesystem::path& path) {
    open(path, session);
  };
  if (request == Request::kSaveScene) {
    dialog_.ask({"Save the scene", true, usual_folder() / name_from_clock(".toml"), "*.toml",
                 [this, scene = session.scene_to_save()](const std::filesystem::path& path) {
                   files_.save_scene(with_extension(path, ".toml"), scene);
                 }});
  } else if (request == Request::kOpenScene) {
    dialog_.ask({"Open a scene", false, usual_folder() / "",
                 "*.toml *.png *.film *.pol *.csv *.txt *.method *.map *.ggr *.ugr", open_file});
  } else if (request == Request::kImportPalette) {
    dialog_.ask({"Import a palette", false, usual_folder() / "", "*.map *.ggr *.ugr", open_file});
  } else if (request == Request::kCopyScene) {
    ImGui::SetClipboardText(scene_to_text(session.scene_to_save()).c_str());
    actions.emplace_back(Notice{"Copied the scene as text"});
  } else if (request == Request::kPasteScene) {
    const char* text = ImGui::GetClipboardText();
    files_.open({.path = "the clipboard", .text = text != nullptr ? text : ""});
  } else if (request == Request::kAddBookmark) {
    files_.add_bookmark(session.scene_to_save());
  }
}

void FileWindows::open(const std::filesystem::path& path, const Session& session) {
  if (has_film_extension(path)) {
    keyframes_.open(path);
    has_opened_film_ = true;
  } else {
    files_.open({path, session.scene(), surroundings_.pixels_covered});
  }
}

void FileWindows::update(double seconds, const Session& session, Actions& actions,
                         WindowState& state) {
  if (std::exchange(has_opened_film_, false)) {
    state.output = Output::kFilm;
  }
  film_.advance(seconds, state.output == Output::kFilm, session, actions);
  if (files_.update(session, actions)) {
    leave_text_field();
  }
  for (const std::vector<Notice>& notices : {exports_.take_notices(), keyframes_.update()}) {
    actions.insert(actions.end(), notices.begin(), notices.end());
  }
}

void FileWindows::cancel_all_but_saves() {
  exports_.cancel();
  dialog_.cancel();
  keyframes_.stop_reading();
}

}  // namespace basins
