#pragma once

#include <array>
#include <optional>

#include "app/session/dots_player.h"
#include "app/session/probes.h"
#include "app/ui/picture/findings.h"
#include "app/ui/picture/window_state.h"
#include "app/ui/windows/orbit_window.h"

namespace basins {

/// All that shows why the picture is what it is: it feeds the probes, and draws what they find.
class Instruments {
 public:
  explicit Instruments(const Wake& wake)
      : probes_{Probes(wake), Probes(wake)}, statistics_(statistics_of, wake) {}

  /// Once a frame.
  void update(double seconds, const Session& session, const InstrumentSwitches& switches,
              DeviceChoice device);
  /// In each pass.
  void draw_overlays(const Session& session, const PaneLayout& layout,
                     const InstrumentSwitches& switches);
  void draw_windows(const Session& session, Actions& actions, InstrumentSwitches& switches);
  /// Rows for the side panel.
  void draw_dots_controls();
  void draw_landmarks_remark(const Marks& shown) const;

  [[nodiscard]] bool needs_frames() const { return player_.moving() || is_behind_; }

 private:
  [[nodiscard]] Probes& probes(Pane pane) { return probes_.at(static_cast<std::size_t>(pane)); }
  [[nodiscard]] int last_step_of_dots() const;
  /// While the scene has marks, they and the switches follow each other.
  void match_marks(const Session& session, Actions& actions, Marks& switches);
  void mark_findings(Drawing& drawing, const Session& session, Pane pane, const Marks& marks);
  void draw_orbit_window_of(const Session& session, Actions& actions, bool& open);

  std::array<Probes, 2> probes_;
  AsyncValue<Subject, Statistics> statistics_;
  /// The last start that was under the pointer.
  std::optional<DecimalComplex> hovered_;
  bool is_hovering_ = false;
  bool shows_panel_ = false;
  /// In the last pass.
  Marks saved_marks_;
  bool showed_orbit_ = false;
  /// The passes since the last update have changed what the probes should look at.
  bool is_behind_ = false;
  OrbitWindow orbit_window_;
  DotsPlayer player_;
  Pane measured_pane_ = Pane::kFirst;
  std::optional<Subject> measured_;
};

}  // namespace basins
