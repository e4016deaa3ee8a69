#pragma once

#include "app/ui/coefficients_panel.h"
#include "app/ui/colour_panel.h"
#include "app/ui/commands.h"
#include "app/ui/method_panel.h"
#include "app/ui/parameters_panel.h"
#include "app/ui/roots_panel.h"
#include "app/ui/view_panel.h"

namespace basins {

/// The panel on the left. It only stacks the others.
class SidePanel {
 public:
  explicit SidePanel(const Wake& wake) : coefficients_(wake), method_(wake) {}

  /// A flat view is a close-up of a single basin.
  void draw(Session& session, Commands& commands, bool view_is_flat,
            std::span<const Palette> imported);

 private:
  RootsPanel roots_;
  CoefficientsPanel coefficients_;
  ParametersPanel parameters_;
  MethodPanel method_;
  ColourPanel colour_;
  ViewPanel view_;
};

}  // namespace basins
