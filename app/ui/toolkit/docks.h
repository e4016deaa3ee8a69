#pragma once

#include <imgui.h>

#include <cstdint>
#include <string>

// The window's layout. The panel stands on the left, and the status line at the bottom. Beside the
// panel lies the bottom dock, and above that the right one. Each takes only what the earlier ones
// leave, so none covers another.

namespace basins {

inline constexpr const char* kStatusLine = "status";

/// What the panels leave, in the toolkit's units, as of the last pass.
struct FreeArea {
  float left = 0;
  float right = 0;
  float bottom = 0;
};
FreeArea free_area();

/// Begins the panel on the left, which ImGui::End() ends. Returns its greatest height.
float begin_panel();

/// Rows that scroll within the panel, and leave so much of its height to what follows them.
class ScrollingPart {
 public:
  ScrollingPart(const char* id, float panel_height, float height_below);
  ScrollingPart(const ScrollingPart&) = delete;
  ScrollingPart& operator=(const ScrollingPart&) = delete;
  ~ScrollingPart() { ImGui::EndChild(); }
};

/// A tool that the user opens and closes, for as long as it lives. Those in one dock stand below
/// each other.
class ToolWindow {
 public:
  /// On the left it takes the place of the panel's own controls.
  enum class Dock : std::uint8_t { kLeft, kRight, kBottom };

  /// `id` stays the same while the title changes.
  ToolWindow(const char* id, const std::string& title, Dock dock);
  ToolWindow(const ToolWindow&) = delete;
  ToolWindow& operator=(const ToolWindow&) = delete;
  ~ToolWindow();

  [[nodiscard]] bool was_closed() const { return was_closed_; }
  /// Whether it was not there in the last pass.
  [[nodiscard]] bool appears() const { return appears_; }

 private:
  Dock dock_;
  bool was_closed_ = false;
  bool appears_ = false;
};

/// For the next control of a row that wraps: it follows the last one if this width still fits. With
/// a name, that stands before it.
void flow(float width, const char* name = nullptr);

}  // namespace basins
