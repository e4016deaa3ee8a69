#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "compute/scenes/film/root_blend.h"
#include "compute/scenes/film/view_path.h"
#include "compute/scenes/scene/scene.h"

namespace basins {

struct Keyframe {
  Scene scene;
  /// The reading of the scene's formula.
  std::shared_ptr<const Formula> formula;
};

/// One moment of a film.
struct Shot {
  Scene scene;
  /// What cannot be blended, such as two methods, is faded: this shows through by `fade`, which is
  /// at most a half.
  std::optional<Scene> other;
  double fade = 0;
};

/// A way through some scenes, at a steady perceived speed unless their Timing says otherwise. Views
/// follow ViewPaths; roots, parameters and colours blend.
class Film {
 public:
  /// All frames get this size. A film that loops has a last leg back to its first keyframe, and
  /// needs no other. Throws InputError for too few keyframes, or if it would take no time.
  Film(std::vector<Keyframe> keyframes, Size size, bool loops = false);

  /// Stretches all its times alike.
  void last_for(double seconds) { seconds_ = seconds; }

  /// Makes roots keep their colours while a parameter moves them. After this, each shot solves its
  /// formula, so it is not for the window's thread. Throws InputError or Cancelled.
  void follow_roots(const std::stop_token& stop = {});

  /// At a time from 0 to 1.
  [[nodiscard]] Shot at(double time) const;
  /// Counted from 0. A loop leaves out its end, which is its beginning.
  [[nodiscard]] Shot frame(int index, int count) const {
    return at(index / (count - (loops_ ? 0 : 1.0)));
  }
  /// The time at which it reaches a keyframe.
  [[nodiscard]] double time_of(std::size_t keyframe) const;
  /// The same for the same film, and else not.
  [[nodiscard]] const std::string& signature() const { return signature_; }
  [[nodiscard]] Size size() const { return keyframes_.front().scene.size; }
  [[nodiscard]] double seconds() const { return seconds_; }

 private:
  /// From one keyframe to the next, with the hold before it. The last one is only a hold.
  struct Leg {
    double hold = 0;
    double seconds = 0;
    Easing easing = Easing::kSteady;
    /// At its beginning; see Colouring::cycling.
    double cycling = 0;
    /// Empty between two projections.
    std::optional<ViewPath> path;
    std::optional<RootBlend> roots;
    std::optional<RootTracks> tracks;
  };

  void plan_leg(std::size_t index, bool is_timed);
  /// How far the gradients have run by then.
  [[nodiscard]] double laps_at(double time) const;
  [[nodiscard]] Shot shot_in(std::size_t leg, double share) const;
  [[nodiscard]] Scene blended(std::size_t leg, double share, const Keyframe& base) const;

  std::vector<Keyframe> keyframes_;
  bool loops_;
  std::string signature_;
  std::vector<Leg> legs_;
  /// The sum of the legs' own times, and what that is stretched to.
  double own_seconds_ = 0;
  double seconds_ = 0;
};

}  // namespace basins
