#pragma once

#include <imgui.h>

#include <optional>
#include <string>
#include <vector>

#include "app/export/drawing.h"
#include "app/session/session.h"

namespace basins {

/// Where a pane lies in the window, and what it shows. ImVec2 is in the toolkit's units, and all
/// else in pixels.
struct PaneArea {
  Pane pane = Pane::kFirst;
  Viewport viewport;
  int left = 0;
  /// The part of it that an inset covers, from the top right corner.
  Size covered;
  int top = 0;

  [[nodiscard]] ImVec2 place_of(PixelPosition position) const;
  /// Empty if the point is out of sight.
  [[nodiscard]] std::optional<ImVec2> place_of(const DecimalComplex& point) const;
  [[nodiscard]] ImVec2 top_left() const { return place_of(PixelPosition{0, 0}); }
  [[nodiscard]] ImVec2 bottom_right() const;
  /// If the pointer is in the window, or dragging out of it.
  [[nodiscard]] std::optional<PixelPosition> pointer() const;

  [[nodiscard]] Drawing new_drawing() const;
  /// Over the pane, but not over its inset.
  void show(const Drawing& drawing) const;
};

/// A lone pane fills the window, and the panel floats over it. Two share what the panel leaves,
/// or the second is an inset at the top right. A pane that is being composed is a frame of its
/// own, which nothing covers.
struct PaneLayout {
  Size window;
  int pixels_under_panel = 0;
  /// The size that it is being composed for, if any.
  std::optional<Size> output;
  /// What the status line and the bottom dock take.
  int pixels_at_bottom = 0;

  /// The one in which two panes have this size.
  static PaneLayout around(Size pane, int pixels_under_panel);

  [[nodiscard]] Size pane_size(bool is_split) const;
  /// Of the width of a lone pane that fills the window.
  [[nodiscard]] double covered_share() const;
  /// Of the attended pane, on its left.
  [[nodiscard]] int pixels_covered(const Session& session) const;
  [[nodiscard]] std::vector<PaneArea> areas(const Session& session) const;
  [[nodiscard]] PaneArea area_of(const Session& session, Pane pane) const;
  [[nodiscard]] Pane pane_under_pointer(const Session& session) const;

 private:
  [[nodiscard]] Region room_for_frame() const;
};

/// Two radio buttons.
void choose_pane(const Session& session, Pane& pane);

/// Draws over one pane, and under the panels, for as long as it lives.
class Overlay {
 public:
  explicit Overlay(const PaneArea& area);
  Overlay(const Overlay&) = delete;
  Overlay& operator=(const Overlay&) = delete;
  ~Overlay() { list_.PopClipRect(); }

  [[nodiscard]] ImDrawList& list() const { return list_; }

  /// A thin rectangle, by two opposite corners.
  void frame(ImVec2 from, ImVec2 to) const;
  /// As Drawing::Tag.
  void tag(const std::string& text, ImVec2 place, ImVec2 pivot = {0, 0.5F}) const;

 private:
  ImDrawList& list_;
};

}  // namespace basins
