#pragma once

#include <memory>
#include <optional>

#include "app/session/jobs.h"
#include "app/session/session.h"
#include "compute/scenes/film/film.h"

namespace basins {

/// Shows one moment of a film in the window, just as the film will. Its shots are worked out in the
/// background, since roots may have to be followed.
class FilmPreview {
 public:
  explicit FilmPreview(const Wake& wake);

  /// At a time from 0 to 1.
  void show(double time);
  void play_or_pause();
  void end() { is_on_ = is_playing_ = false; }
  /// Once a frame. Without a film it ends.
  void advance(double seconds, const std::shared_ptr<const Film>& film, bool loops,
               const Session& session, Actions& actions);

  [[nodiscard]] bool is_on() const { return is_on_; }
  [[nodiscard]] bool is_playing() const { return is_playing_; }
  [[nodiscard]] bool needs_frames() const { return is_playing_ || has_request_; }
  [[nodiscard]] double time() const { return time_; }

 private:
  struct Moment {
    std::shared_ptr<const Film> film;
    double time = 0;

    bool operator==(const Moment&) const = default;
  };

  Shot shoot(const Moment& moment, const std::stop_token& stop);

  bool is_on_ = false;
  bool is_playing_ = false;
  /// Whether the user has asked for something since the last advance().
  bool has_request_ = false;
  double time_ = 0;
  std::optional<Moment> shown_;
  /// For the job's thread alone: a film, and the same with its roots followed.
  std::shared_ptr<const Film> source_;
  std::optional<Film> followed_;
  AsyncValue<Moment, Shot> shot_;
};

}  // namespace basins
