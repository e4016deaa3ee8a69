#pragma once

namespace basins {

/// Moves the dots: forward step by step, into their colours at the end, and back to their starts.
class DotsPlayer {
 public:
  /// The next of those moves. The dots come to rest at step `last`.
  void step(int last);
  /// All of them, from the beginning.
  void play(int last);
  void advance(double seconds, int last);

  /// In steps, with the one under way in part.
  [[nodiscard]] double place() const { return place_; }
  /// From 0 for white to 1 for the colour of a dot's fate.
  [[nodiscard]] double tint() const { return tint_; }
  [[nodiscard]] bool moving() const { return place_ != goal_ || is_tinting_; }

 private:
  double place_ = 0;
  double goal_ = 0;
  double tint_ = 0;
  bool is_tinting_ = false;
  bool rewinds_ = false;
};

}  // namespace basins
