#pragma once

#include <atomic>
#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "app/export/film_export.h"
#include "app/export/poster.h"
#include "app/session/jobs.h"
#include "app/session/notice.h"
#include "app/session/session.h"
#include "compute/backends/device/device.h"

namespace basins {

/// Renders and saves pictures in the background. None is lost: the destructor waits for them.
class Screenshots {
 public:
  Screenshots(std::filesystem::path folder, Wake wake)
      : folder_(std::move(folder)), queue_(std::move(wake)) {}

  /// Of the pane that is attended to. Text that was typed but not yet read counts, if it is valid.
  void save(const Session& session, DeviceChoice device);

  [[nodiscard]] bool busy() const { return queue_.busy(); }
  std::vector<Notice> take_notices() { return queue_.take(); }

 private:
  std::filesystem::path folder_;
  JobQueue<Notice> queue_;
};

/// Writes posters and films in the background, one after another. The destructor cancels them.
class Exports {
 public:
  explicit Exports(const Wake& wake) : wake_(wake), queue_(wake) {}
  Exports(const Exports&) = delete;
  Exports& operator=(const Exports&) = delete;
  ~Exports() { cancel(); }

  void save_poster(const std::filesystem::path& path, const Keyframe& picture,
                   const PosterSettings& settings, DeviceChoice device);
  void save_film(const std::filesystem::path& path, const Film& film, const FilmSettings& settings);
  void cancel() { queue_.cancel(); }

  [[nodiscard]] bool busy() const { return queue_.busy(); }
  /// Of the one under way.
  [[nodiscard]] double share() const { return share_; }
  [[nodiscard]] std::string progress_text() const;
  std::vector<Notice> take_notices() { return queue_.take(); }

 private:
  /// `write` returns the number of undecided pixels.
  void add(const std::filesystem::path& path,
           std::function<std::size_t(const FrameProgress&)> write);

  Wake wake_;
  std::atomic<double> share_ = 0;
  std::atomic<double> seconds_ = 0;
  JobQueue<Notice> queue_;
};

}  // namespace basins
