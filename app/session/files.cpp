#include "app/session/files.h"

#include <utility>

#include "app/io/method_file.h"
#include "app/io/palette_file.h"
#include "app/io/polynomial_file.h"
#include "app/io/scene_file.h"
#include "app/session/framing.h"
#include "base/formatted.h"
#include "compute/scenes/scene/plane.h"

namespace basins {

OpenedFile open_file(const OpenRequest& request, const std::stop_token& stop) {
  if (request.text) {
    return {naming_source(request.path.string(),
                          [&] { return Document::read(scene_from_text(*request.text), stop); })};
  }
  if (has_palette_extension(request.path)) {
    return {.palettes = load_palettes(request.path)};
  }
  if (request.path.extension() == kMethodExtension) {
    return naming_source(request.path.string(), [&]() -> OpenedFile {
      MethodFile file = load_method(request.path);
      return {.method = action::SetMethod{std::move(file.name), read_method(file.text)}};
    });
  }
  if (!has_polynomial_extension(request.path)) {
    return {Document::read(load_scene(request.path), stop)};
  }
  LoadedPolynomial loaded = load_polynomial(request.path);
  const Reading reading = read_for_editing({loaded.formula}, {}, stop);
  Scene scene = without_caption(dynamical_scene(request.current));
  scene.formula = std::move(loaded.formula);
  scene.is_map = false;
  scene.root_colours.clear();
  scene.view = framing_view_clear_of_panel(*reading.formula, scene.size, request.covered_left);
  return {Document::open(std::move(scene), reading), std::move(loaded.warnings)};
}

Files::Files(std::filesystem::path bookmark_folder, const Wake& wake)
    : bookmark_folder_(std::move(bookmark_folder)), opening_(open_file, wake), writing_(wake) {}

void Files::open(OpenRequest request) {
  opening_.cancel();
  opening_.request(std::move(request));
}

void Files::save_scene(const std::filesystem::path& path, const Scene& scene) {
  writing_.add([=](const std::stop_token&) -> Written {
    return {notice_of("The scene was not saved", [&] {
      basins::save_scene(path, scene);
      return "Saved " + path.string();
    })};
  });
}

void Files::add_bookmark(Scene scene, const std::string& title) {
  scene.caption = {title.empty() ? scene.formula : title,
                   formatted("{}, {} wide", scene.method_name(),
                             scene.view.width.rounded_to_digits(2).to_string())};
  change_bookmarks([folder = bookmark_folder_, scene = std::move(scene)] {
    basins::add_bookmark(folder, scene);
    return "Bookmarked; G shows them all";
  });
}

void Files::remove_bookmark(const std::filesystem::path& path) {
  change_bookmarks([path] {
    basins::remove_bookmark(path);
    return "Moved the bookmark to " + (path.parent_path() / "removed").string();
  });
}

void Files::reload_bookmarks() {
  change_bookmarks([] { return ""; });
}

void Files::change_bookmarks(std::function<std::string()> change) {
  writing_.add([folder = bookmark_folder_, change = std::move(change)](const std::stop_token&) {
    Written written;
    written.notice = notice_of("The bookmarks are unchanged", [&] {
      std::string text = change();
      written.bookmarks = load_bookmarks(folder);
      return text;
    });
    return written;
  });
}

bool Files::update(const Session& session, Actions& actions) {
  for (Written& written : writing_.take()) {
    if (written.bookmarks) {
      bookmarks_ = std::move(*written.bookmarks);
    }
    if (!written.notice.text.empty()) {
      actions.emplace_back(std::move(written.notice));
    }
  }

  auto result = opening_.take();
  if (!result) {
    return false;
  }
  if (!result->output) {
    actions.emplace_back(Notice{result->error.what(), true});
    return false;
  }
  OpenedFile& opened = *result->output;
  if (opened.method && session.scene().is_map) {
    actions.emplace_back(Notice{"A map has no method. Choose \"Roots of f\" first.", true});
    return false;
  }
  if (opened.document) {
    actions.emplace_back(
        action::Open{std::move(*opened.document),
                     !result->input.text && !has_polynomial_extension(result->input.path)});
  } else if (opened.method) {
    actions.emplace_back(*opened.method);
  } else {
    Colouring colouring = session.scene().colouring;
    colouring.palette = opened.palettes.front();
    actions.emplace_back(action::EndGesture{});
    actions.emplace_back(action::SetColouring{colouring});
    actions.emplace_back(action::EndGesture{});
    palettes_ = std::move(opened.palettes);
  }
  std::string text = formatted("Opened {}", result->input.path.filename().string());
  for (const std::string& warning : opened.warnings) {
    text += "\n" + warning;
  }
  actions.emplace_back(Notice{text});
  return true;
}

}  // namespace basins
