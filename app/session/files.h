#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "app/io/bookmarks.h"
#include "app/session/actions.h"
#include "app/session/jobs.h"
#include "app/session/notice.h"
#include "app/session/session.h"

namespace basins {

struct OpenRequest {
  std::filesystem::path path;
  /// A polynomial keeps this scene's settings, and is framed beside `covered_left` pixels.
  Scene current;
  int covered_left = 0;
  /// A scene's text, in place of a file. The path then only says where it came from.
  std::optional<std::string> text;
};

/// It holds a document, a method or some palettes.
struct OpenedFile {
  std::optional<Document> document;
  std::vector<std::string> warnings;
  std::optional<action::SetMethod> method;
  std::vector<Palette> palettes;
};

/// Reads a scene, a PNG, a method, a polynomial or a palette. Slow.
/// Throws InputError or Cancelled.
OpenedFile open_file(const OpenRequest& request, const std::stop_token& stop);

/// Opens and saves scenes, and keeps the bookmarks, all in the background. The destructor waits
/// for what is being saved.
class Files {
 public:
  Files(std::filesystem::path bookmark_folder, const Wake& wake);

  /// Takes the place of any other that is still being read.
  void open(OpenRequest request);
  void save_scene(const std::filesystem::path& path, const Scene& scene);

  /// Without a title, it is named after its formula.
  void add_bookmark(Scene scene, const std::string& title = {});
  void remove_bookmark(const std::filesystem::path& path);
  void reload_bookmarks();

  /// Call once a frame. Returns whether something has been opened.
  bool update(const Session& session, Actions& actions);
  [[nodiscard]] bool is_saving() const { return writing_.busy(); }

  [[nodiscard]] const BookmarkList& bookmarks() const { return bookmarks_; }
  /// Those of the last palette file that was opened.
  [[nodiscard]] std::span<const Palette> imported_palettes() const { return palettes_; }

 private:
  struct Written {
    Notice notice;
    std::optional<BookmarkList> bookmarks;
  };

  /// `change` returns what to tell the user, if anything.
  void change_bookmarks(std::function<std::string()> change);

  std::filesystem::path bookmark_folder_;
  BookmarkList bookmarks_;
  std::vector<Palette> palettes_;
  LatestJob<OpenRequest, OpenedFile> opening_;
  JobQueue<Written> writing_;
};

}  // namespace basins
