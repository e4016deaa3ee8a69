#pragma once

#include <imgui.h>

#include <optional>
#include <string>

#include "app/session/session.h"

namespace basins {

/// The parameter whose handle is at this place of the window.
std::optional<std::string> parameter_handle_at(const Session& session, ImVec2 place);

/// Draws a named diamond at each parameter's value.
void draw_parameter_handles(const Session& session);

}  // namespace basins
