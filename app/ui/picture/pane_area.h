#pragma once

#include <imgui.h>

#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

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

  [[nodiscard]] ImVec2 place_of(PixelPosition position) const;
  /// Empty if the point is out of sight.
  [[nodiscard]] std::optional<ImVec2> place_of(const DecimalComplex& point) const;
  [[nodiscard]] ImVec2 top_left() const { return place_of(PixelPosition{0, 0}); }
  [[nodiscard]] ImVec2 bottom_right() const;
  void draw_around_inset(const std::function<void()>& draw) const;
  /// If the pointer is in the window, or dragging out of it.
  [[nodiscard]] std::optional<PixelPosition> pointer() const;
};

/// A lone pane fills the window, and the panel floats over it. Two share what the panel leaves,
/// or the second is an inset at the top right.
struct PaneLayout {
  Size window;
  int pixels_under_panel = 0;

  /// The one in which two panes have this size.
  static PaneLayout around(Size pane, int pixels_under_panel);

  [[nodiscard]] Size pane_size(bool is_split) const;
  /// Of a lone pane's width.
  [[nodiscard]] double covered_share() const;
  /// Of the attended pane, on its left.
  [[nodiscard]] int pixels_covered(const Session& session) const;
  [[nodiscard]] std::vector<PaneArea> areas(const Session& session) const;
  [[nodiscard]] PaneArea area_of(const Session& session, Pane pane) const;
  [[nodiscard]] Pane pane_under_pointer(const Session& session) const;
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

  /// At any depth. A point that is far out of sight keeps only its direction.
  [[nodiscard]] ImVec2 place_of(const Ball& point) const;
  [[nodiscard]] bool shows(ImVec2 place) const;

  /// With a dark edge, so that it shows on any colour.
  void line(ImVec2 from, ImVec2 to, ImU32 colour, float width) const;
  /// A thin rectangle, by two opposite corners.
  void frame(ImVec2 from, ImVec2 to) const;
  /// Small text on a dark ground. The pivot is the share of its size that lies left and above.
  void tag(const std::string& text, ImVec2 place, ImVec2 pivot = {0, 0.5F}) const;

 private:
  const PaneArea& area_;
  ImDrawList& list_;
  /// Made when they are first needed, since at depth they are long.
  mutable std::optional<std::pair<Ball, Ball>> centre_and_spacing_;
};

}  // namespace basins
