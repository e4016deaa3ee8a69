#pragma once

#include "compute/scenes/scene/scene.h"
#include "compute/scenes/scene/view.h"

namespace basins {

/// The point at a position, with no more digits than a pixel is worth.
DecimalComplex short_point_at(const Viewport& viewport, PixelPosition position);

/// The part of a view that lies right of a covered share of its width.
View uncovered_part(const View& view, double covered_share);

/// A wider view, of which this one is the part right of a covered share.
View widened_under_panel(const View& view, double covered_share);

/// A view of all the roots, in the part of the picture that lies right of `covered_left` pixels.
View framing_view_clear_of_panel(const Formula& formula, Size size, int covered_left);

/// A first view of a parameter's plane, about 0 and with its value in sight.
View view_around(const DecimalComplex& value);

/// Where a view that eases towards `target` is after this long. The point that both views have at
/// the same place stays there. It arrives exactly, and at once if the two have little in common.
View glide(const View& from, const Viewport& target, double seconds);

/// Where the autopilot is after this long. It zooms in on the goal's centre, brings that to the
/// middle, and stops at the goal's width. If the goal is out of sight, it first backs away.
View steer(const Viewport& from, const View& goal, double seconds);

}  // namespace basins
