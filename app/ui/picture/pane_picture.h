#pragma once

#include <string>
#include <vector>

#include "app/session/notice.h"
#include "app/session/planning.h"
#include "app/ui/picture/trap_handles.h"
#include "app/ui/toolkit/window.h"
#include "render/renderer.h"

namespace basins {

/// Keeps one pane's picture in step with the session.
class PanePicture {
 public:
  PanePicture(Pane pane, DeviceChoice device)
      // The start of a second pane must not be waited for.
      : renderer_({device, pane == Pane::kFirst, Window::share_context, Window::wake}),
        planning_(pane, Window::wake) {}

  /// Once a frame.
  void update(const Session& session);
  /// Drops all work, while the pane is closed.
  void rest() {
    planning_.rest();
    renderer_.rest();
  }

  [[nodiscard]] const Renderer& renderer() const { return renderer_; }
  [[nodiscard]] const Planning& planning() const { return planning_; }
  [[nodiscard]] bool needs_frames(const Session& session) const {
    return renderer_.needs_frames() || planning_.has_work(session);
  }
  /// The view shows no boundary: it is a close-up, or was chosen for another formula.
  [[nodiscard]] bool is_flat() const { return is_flat_; }
  [[nodiscard]] const action::MatchPlane& plane() const { return plane_; }
  [[nodiscard]] const std::optional<TrapFrame>& trap_frame() const { return trap_frame_; }
  /// Why there is no picture, or else what the user should know about it.
  [[nodiscard]] std::vector<Notice> notices() const;

 private:
  Renderer renderer_;
  Planning planning_;
  std::vector<std::string> notes_;
  bool is_flat_ = false;
  action::MatchPlane plane_;
  std::optional<TrapFrame> trap_frame_;
};

}  // namespace basins
