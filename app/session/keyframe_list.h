#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "app/session/document.h"
#include "app/session/job_queue.h"
#include "app/session/notice.h"

namespace basins {

/// The keyframes of the film in hand, kept on disk from one start to the next. The destructor waits
/// for what is being saved.
class KeyframeList {
 public:
  KeyframeList(std::filesystem::path path, Wake wake);
  KeyframeList(const KeyframeList&) = delete;
  KeyframeList& operator=(const KeyframeList&) = delete;
  ~KeyframeList() { jobs_.cancel(); }

  /// Null while they are being read. That begins at the first call, since formulas may be slow.
  const std::vector<Document>* documents();
  void replace(std::vector<Document> documents);

  /// Call once a frame. Returns what has gone wrong.
  std::vector<Notice> update();
  /// Stops reading, and waits for what is being saved.
  void finish();

 private:
  struct Outcome {
    std::optional<std::vector<Document>> read;
    Notice notice;
  };

  [[nodiscard]] Outcome read(const std::stop_token& stop) const;

  std::filesystem::path path_;
  bool reading_has_begun_ = false;
  std::optional<std::vector<Document>> documents_;
  JobQueue<Outcome> jobs_;
};

}  // namespace basins
