#pragma once

#include <cstddef>
#include <optional>

#include "app/session/session.h"

namespace basins {

/// The pointer's place in the picture's pixels, if it is in the window or dragging out of it.
std::optional<PixelPosition> pointer_position();

/// Turns what the pointer does on the picture into actions. A drag belongs to whoever had the
/// press, the picture or a panel.
class PictureInput {
 public:
  void handle(Session& session);

  /// The root whose handle is under the pointer.
  [[nodiscard]] std::optional<std::size_t> hovered_root() const { return hovered_root_; }

 private:
  void handle_left_button(Session& session, std::optional<PixelPosition> pointer);
  void handle_right_button(Session& session, std::optional<PixelPosition> pointer);
  void finish_click(Session& session);

  std::optional<std::size_t> hovered_root_;
  /// Where the left button went down, while it is the picture's.
  std::optional<PixelPosition> press_;
  bool moved_since_press_ = false;
  bool second_click_ = false;
  /// The last press ended where it began, so that the next one may complete a double click.
  bool last_press_was_click_ = false;
  bool flying_ = false;
};

}  // namespace basins
