#pragma once

#include <imgui.h>

#include <cstddef>
#include <optional>

#include "app/session/session.h"

namespace basins {

/// The root whose handle is at this place of the window; the nearest, if several are.
std::optional<std::size_t> root_handle_at(const Session& session, ImVec2 place);

/// Draws the handles over the picture: all of them, or just the one that is hovered or dragged.
void draw_root_handles(const Session& session, std::optional<std::size_t> hovered, bool all);

/// Where a point of the plane is; empty if it is out of sight.
std::optional<ImVec2> place_in_window(const DecimalComplex& point, const Viewport& viewport);

/// Text over the picture, from the middle of its left side.
void draw_handle_label(const std::string& text, ImVec2 left);

/// The colour of a root's handle.

}  // namespace basins
