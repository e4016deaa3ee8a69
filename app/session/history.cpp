#include "app/session/history.h"

#include <cstddef>
#include <utility>

namespace basins {
namespace {

/// Of an insertion, a removal or a replacement.
KeyframeEdit inverse(KeyframeEdit edit) {
  using Kind = KeyframeEdit::Kind;
  if (edit.replacement) {
    std::swap(edit.keyframe, *edit.replacement);
  } else {
    edit.kind = edit.kind == Kind::kRemove ? Kind::kInsert : Kind::kRemove;
  }
  return edit;
}

}  // namespace

void History::record(const Document& before, GestureId gesture) {
  constexpr std::size_t kMaxSteps = 500;
  if (ends_with(gesture)) {
    return;
  }
  last_gesture_ = gesture;
  future_.clear();
  past_.push_back({before});
  if (past_.size() > kMaxSteps) {
    past_.pop_front();
  }
}

void History::forget_last() {
  past_.pop_back();
  last_gesture_.reset();
}

void History::record_keyframe_edit(KeyframeEdit edit) {
  past_.back().keyframe_edit = inverse(std::move(edit));
}

std::optional<KeyframeEdit> History::step(std::deque<Step>& from, std::deque<Step>& to,
                                          Document& document) {
  if (from.empty()) {
    return std::nullopt;
  }
  auto [stored, edit] = std::move(from.back());
  from.pop_back();
  to.push_back({std::exchange(document, std::move(stored)),
                edit ? std::optional(inverse(*edit)) : std::nullopt});
  last_gesture_.reset();
  return edit;
}

}  // namespace basins
