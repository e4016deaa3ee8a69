#pragma once

#include <utility>

#include "app/ui/coefficients_panel.h"
#include "app/ui/commands.h"
#include "app/ui/roots_panel.h"
#include "app/ui/view_panel.h"

namespace basins {

/// The panel on the left. It only stacks the others.
class SidePanel {
 public:
  explicit SidePanel(Wake wake) : coefficients_(std::move(wake)) {}

  void draw(Session& session, Commands& commands);

 private:
  RootsPanel roots_;
  CoefficientsPanel coefficients_;
  ViewPanel view_;
};

}  // namespace basins
