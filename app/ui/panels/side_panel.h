#pragma once

#include "app/ui/panels/coefficients_panel.h"
#include "app/ui/panels/colour_panel.h"
#include "app/ui/panels/method_panel.h"
#include "app/ui/panels/parameters_panel.h"
#include "app/ui/panels/roots_panel.h"
#include "app/ui/panels/view_panel.h"
#include "app/ui/windows/instruments.h"

namespace basins {

/// The panel on the left. It stacks the others, which scroll between its heading and its buttons.
class SidePanel {
 public:
  explicit SidePanel(const Wake& wake) : coefficients_(wake), method_(wake) {}

  /// What it must know of the rest of the window.
  struct Surroundings {
    /// It shows a single basin.
    bool view_is_flat = false;
    std::span<const Palette> imported_palettes;
    /// See PaneLayout.
    double covered_share = 0;
    int pixels_covered = 0;
  };

  void draw(const Session& session, Actions& actions, WindowState& state, Instruments& instruments,
            const Surroundings& surroundings);

 private:
  RootsPanel roots_;
  CoefficientsPanel coefficients_;
  ParametersPanel parameters_;
  MethodPanel method_;
  ColourPanel colour_;
  ViewPanel view_;
  /// In the last pass.
  float height_of_buttons_ = 0;
};

}  // namespace basins
