#pragma once

#include <cstdint>
#include <deque>
#include <optional>

#include "app/session/document.h"

namespace basins {

/// Tells gestures apart. All the changes of one gesture are undone together.
using GestureId = std::uint64_t;

class History {
 public:
  /// Call before each change, with the document as it still is.
  void record(const Document& before, GestureId gesture);
  /// Adds the removal or the replacement of a keyframe to the step that was recorded last.
  void record_keyframe_edit(KeyframeEdit edit);
  /// Whether the last recorded change was this gesture's.
  [[nodiscard]] bool ends_with(GestureId gesture) const { return last_gesture_ == gesture; }

  /// Forgets the last step, whose changes the caller takes back.
  void forget_last();

  [[nodiscard]] bool can_undo() const { return !past_.empty(); }
  [[nodiscard]] bool can_redo() const { return !future_.empty(); }
  /// These return what the step does to the keyframes, which lie outside the document.
  std::optional<KeyframeEdit> undo(Document& document) { return step(past_, future_, document); }
  std::optional<KeyframeEdit> redo(Document& document) { return step(future_, past_, document); }

 private:
  struct Step {
    Document document;
    std::optional<KeyframeEdit> keyframe_edit;
  };

  std::optional<KeyframeEdit> step(std::deque<Step>& from, std::deque<Step>& to,
                                   Document& document);

  std::deque<Step> past_;
  std::deque<Step> future_;
  std::optional<GestureId> last_gesture_;
};

}  // namespace basins
