#pragma once

#include <cstddef>
#include <optional>

#include "app/ui/picture/trap_handles.h"

namespace basins {

/// Turns what the pointer does on the picture into actions. A drag belongs to whoever had the
/// press, the picture or a panel.
class PictureInput {
 public:
  /// With `pins_orbits`, a click pins the orbit of its point. Traps can be dragged if there is a
  /// frame for them.
  void handle(const Session& session, Actions& actions, const PaneLayout& layout, bool pins_orbits,
              const std::optional<TrapFrame>& traps);

  /// Whether the pointer must stay with its pane.
  [[nodiscard]] bool is_pressed() const { return press_.has_value(); }
  /// The root whose handle is under the pointer.
  [[nodiscard]] std::optional<std::size_t> hovered_root() const { return hovered_root_; }

 private:
  void handle_left_button(const Session& session, Actions& actions, const PaneArea& area,
                          bool pins_orbits);
  void press(const Session& session, Actions& actions, const PaneArea& area, PixelPosition at);
  void handle_right_button(Actions& actions, std::optional<PixelPosition> pointer);
  void click(const Session& session, Actions& actions, const PaneArea& area, PixelPosition at,
             bool pins_orbits) const;

  TrapHandles traps_;
  std::optional<std::size_t> hovered_root_;
  /// Where the left button went down, while it is the picture's.
  std::optional<PixelPosition> press_;
  bool moved_since_press_ = false;
  bool second_click_ = false;
  bool pressed_handle_ = false;
  /// The last press ended where it began, so that the next one may complete a double click.
  bool last_press_was_click_ = false;
  bool draws_box_ = false;
  int covered_left_ = 0;
  bool flying_ = false;
};

}  // namespace basins
