#include "app/ui/windows/film_preview.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

namespace basins {

FilmPreview::FilmPreview(const Wake& wake)
    : shot_(std::bind_front(&FilmPreview::shoot, this), wake) {}

Shot FilmPreview::shoot(const Moment& moment, const std::stop_token& stop) {
  if (source_ != moment.film) {
    Film film = *moment.film;
    film.follow_roots(stop);
    followed_ = std::move(film);
    source_ = moment.film;
  }
  return followed_.value().at(moment.time);
}

void FilmPreview::show(double time) {
  time_ = std::clamp(time, 0.0, 1.0);
  is_on_ = has_request_ = true;
  is_playing_ = false;
}

void FilmPreview::play_or_pause() {
  const bool plays = !is_playing_;
  show(plays && time_ >= 1 ? 0 : time_);
  is_playing_ = plays;
}

void FilmPreview::advance(double seconds, const std::shared_ptr<const Film>& film, bool loops,
                          const Session& session, Actions& actions) {
  // Any gesture on the picture ends a preview.
  if (!film || (shown_ && !session.previewing() && !has_request_)) {
    end();
  }
  has_request_ = false;
  if (is_playing_ && shown_) {
    // After a pause the loop has slept for a long time.
    constexpr double kLongestStep = 0.25;
    time_ += std::min(seconds, kLongestStep) / film->seconds();
    time_ = loops ? time_ - std::floor(time_) : std::min(time_, 1.0);
    is_playing_ = time_ < 1;
  }
  shot_.follow(is_on_ ? std::optional(Moment{film, time_}) : std::nullopt);
  if (!is_on_) {
    if (std::exchange(shown_, std::nullopt) && session.previewing()) {
      actions.emplace_back(action::Preview{});
    }
  } else if (const Shot* shot = shot_.output(); shot != nullptr && shown_ != *shot_.input()) {
    shown_ = *shot_.input();
    actions.emplace_back(action::Preview{shot->scene, shot->other, shot->fade});
  } else if (shot_.is_current() && shot == nullptr) {
    actions.emplace_back(Notice{shot_.error(), true});
    end();
  }
}

}  // namespace basins
