#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "app/io/film_file.h"
#include "app/session/document.h"
#include "app/session/jobs.h"
#include "app/session/notice.h"

namespace basins {

/// The keyframes of the film in hand, kept on disk from one start to the next. All windows share
/// the file, so each edit is made to what it holds at that moment. The destructor waits for what is
/// being saved.
class KeyframeList {
 public:
  KeyframeList(std::filesystem::path path, Wake wake);
  KeyframeList(const KeyframeList&) = delete;
  KeyframeList& operator=(const KeyframeList&) = delete;
  ~KeyframeList() { stop_reading(); }

  /// Reads the file, in the background since formulas may be slow.
  void refresh();
  void apply(KeyframeEdit edit);
  void set_format(const FilmFormat& format);
  /// Takes up the film in this file. The one in hand is kept in the folder `films` beside its own.
  void open(const std::filesystem::path& path);
  void save_as(const std::filesystem::path& path);

  [[nodiscard]] const FilmFormat& format() const { return format_; }
  /// Where it was last opened or saved, if anywhere.
  [[nodiscard]] const std::filesystem::path& named_path() const { return named_path_; }
  /// Null until they have been read.
  [[nodiscard]] const std::vector<Document>* documents() const {
    return documents_ ? &*documents_ : nullptr;
  }
  /// Changes whenever they do.
  [[nodiscard]] int revision() const { return revision_; }

  /// Call once a frame. Returns what to tell the user.
  std::vector<Notice> update();
  /// Edits are still saved.
  void stop_reading() { jobs_.cancel(); }
  [[nodiscard]] bool busy() const { return jobs_.busy(); }

 private:
  struct Outcome {
    std::optional<std::vector<Document>> documents;
    FilmFormat format;
    std::filesystem::path named_path;
    std::vector<Notice> notices;
  };

  /// `change` runs first, on the jobs' thread.
  void add_job(std::function<Notice(const std::stop_token&)> change);
  FilmFile merge_with_file(std::vector<Notice>& notices);
  std::string replace_by(const std::filesystem::path& path, const std::stop_token& stop);
  Outcome synchronise(const std::stop_token& stop);

  std::filesystem::path path_;
  std::optional<std::vector<Document>> documents_;
  FilmFormat format_;
  std::filesystem::path named_path_;
  int revision_ = 0;
  int jobs_under_way_ = 0;

  // For the jobs' thread alone.
  std::vector<KeyframeEdit> unsaved_;
  std::optional<FilmFormat> unsaved_format_;
  std::filesystem::path last_named_;
  /// Those whose formulas need not be read again.
  std::vector<Document> known_;

  JobQueue<Outcome> jobs_;
};

}  // namespace basins
