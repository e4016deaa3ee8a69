#include "render/progression.h"

#include <algorithm>
#include <cmath>

namespace basins {
namespace {

constexpr double kMaxCoarseness = 64;
/// Slices are short, so that new input never waits long.
constexpr double kSliceSeconds = 0.005;
/// A guess at how much slower than a quick pixel a final one is.
constexpr double kRefiningCost = 4;
/// An easy view must not lead to a huge preview of a hard one that follows.
constexpr double kMaxCorrection = 16;
/// A slower frame is believed at once, a faster one by this power of the ratio: the resolution then
/// stays steady.
constexpr double kTrustInFastFrames = 0.3;
/// One stalled frame must not make the next ones much coarser.
constexpr double kLeastGain = 0.25;
constexpr double kShortestMeasurable = 1e-6;

}  // namespace

Size coarse_size(Size size, int coarseness) {
  return {(size.width + coarseness - 1) / coarseness, (size.height + coarseness - 1) / coarseness};
}

void Progression::start(Size size, double pixels_per_second) {
  size_ = size;
  estimate_ = pixels_per_second;
  const double frames =
      static_cast<double>(size.area()) / (estimate_ * correction_) / frame_seconds_;
  const double coarseness = std::clamp(std::ceil(std::sqrt(frames)), 1.0, kMaxCoarseness);
  progress_ = {.preview_seconds = progress_.preview_seconds,
               .preview_coarseness = static_cast<int>(coarseness)};
  slicer_.reset();
}

Slice Progression::next() const {
  if (slicer_) {
    return {slicer_->next(), progress_.pass == Pass::kRefine ? Quality::kFinal : Quality::kQuick};
  }
  const Size size = coarse_size(size_, progress_.preview_coarseness);
  return {{0, 0, size.width, size.height}, Quality::kQuick, progress_.preview_coarseness};
}

void Progression::advance(const SliceReport& report) {
  if (!slicer_) {
    progress_.preview_seconds = report.seconds;
    learn_speed(report.seconds);
    begin(progress_.preview_coarseness > 1 ? Pass::kSharpen : Pass::kRefine);
    return;
  }
  slicer_->advance(report.seconds);
  progress_.share = slicer_->progress();
  if (progress_.pass == Pass::kRefine) {
    progress_.undecided += report.undecided;
  }
  if (slicer_->done()) {
    begin(progress_.pass == Pass::kSharpen ? Pass::kRefine : Pass::kDone);
  }
}

void Progression::begin(Pass pass) {
  progress_.pass = pass;
  progress_.share = 0;
  const double cost = pass == Pass::kRefine ? kRefiningCost : 1;
  slicer_.emplace(size_, pixels_per_second() / cost, kSliceSeconds);
}

void Progression::learn_speed(double preview_seconds) {
  const auto pixels = static_cast<double>(coarse_size(size_, progress_.preview_coarseness).area());
  const double gain = pixels / std::max(preview_seconds, kShortestMeasurable) / pixels_per_second();
  correction_ *= gain < 1 ? std::max(gain, kLeastGain) : std::pow(gain, kTrustInFastFrames);
  correction_ = std::min(correction_, kMaxCorrection);
}

}  // namespace basins
