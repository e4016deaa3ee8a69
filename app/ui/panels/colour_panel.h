#pragma once

#include <span>

#include "app/session/session.h"
#include "app/ui/toolkit/colour_widgets.h"

namespace basins {

/// The look, the palette, and the few controls that the look has.
class ColourPanel {
 public:
  /// `imported` are offered beside the built-in palettes.
  void draw(const Session& session, Actions& actions, std::span<const Palette> imported);

 private:
  std::size_t chosen_ = 0;
  GradientEditor gradient_;
};

/// Applies a change of colours. All those made while a button is held are undone together.
void set_colouring(const Session& session, Actions& actions, const Colouring& colouring);

void deal_palette(const Session& session, Actions& actions);

}  // namespace basins
