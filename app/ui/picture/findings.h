#pragma once

#include "app/session/dots_player.h"
#include "app/session/probes.h"
#include "app/ui/picture/pane_area.h"

// What the window alone draws over a pane; see also app/export/marks.h.

namespace basins {

void draw_dots(const PaneArea& area, const Dots& dots, const DotsPlayer& player);
/// Says which pane is which.
void draw_caption(const PaneArea& area, const Session& session);

}  // namespace basins
