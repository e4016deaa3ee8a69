#include "app/session/dots_player.h"

#include <algorithm>

namespace basins {

void DotsPlayer::step(int last) {
  rewinds_ = false;
  goal_ = goal_ < last ? goal_ + 1 : 0;
}

void DotsPlayer::play(int last) {
  *this = {};
  goal_ = last;
  is_tinting_ = last == 0;
  rewinds_ = true;
}

void DotsPlayer::advance(double seconds, int last) {
  constexpr double kLongestFrame = 0.1;
  constexpr double kSecondsToTint = 1;
  if (!moving()) {
    return;
  }
  seconds = std::min(seconds, kLongestFrame);
  goal_ = std::min<double>(goal_, last);
  // There is most to see in the first few steps.
  const double way = seconds * (1 + 0.35 * place_);
  place_ = place_ < goal_ ? std::min(place_ + way, goal_) : std::max(place_ - 1.5 * way, goal_);
  if (place_ < last) {
    is_tinting_ = false;
    return;
  }
  tint_ = std::min(tint_ + seconds / kSecondsToTint, 1.0);
  is_tinting_ = tint_ < 1;
  if (!is_tinting_ && rewinds_) {
    rewinds_ = false;
    goal_ = 0;
  }
}

}  // namespace basins
