#include "app/ui/picture/pane_picture.h"

#include <algorithm>
#include <utility>

namespace basins {

void PanePicture::update(const Session& session) {
  if (auto planned = planning_.update(session)) {
    is_flat_ = planned->plan.is_flat;
    plane_ = action::MatchPlane(planned->plan);
    trap_frame_ = TrapFrame::of(planned->plan);
    notes_ = planned->plan.notes;
    renderer_.show({std::move(planned->plan), std::move(planned->scene)});
  }
  renderer_.update();
}

std::vector<Notice> PanePicture::notices() const {
  if (const auto& error = planning_.error()) {
    return {{*error, true}};
  }
  if (const auto& failure = renderer_.failure()) {
    return {{*failure, true}};
  }
  std::vector<Notice> all(notes_.size());
  std::ranges::transform(notes_, all.begin(), [](const std::string& note) { return Notice{note}; });
  if (const auto reason = renderer_.why_formula_is_on_cpu()) {
    all.push_back({*reason + ", so this one runs on the CPU."});
  }
  return all;
}

}  // namespace basins
