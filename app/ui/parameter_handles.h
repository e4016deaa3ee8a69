#pragma once

#include <imgui.h>

#include <optional>
#include <string>

#include "app/ui/pane_area.h"

// A diamond stands for each parameter's value; in a parameter's plane, only for that one's.

namespace basins {

std::optional<std::string> parameter_handle_at(const Session& session, const PaneArea& area,
                                               ImVec2 place);

void draw_parameter_handles(const Session& session, const PaneArea& area);

}  // namespace basins
