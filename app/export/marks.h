#pragma once

#include <stop_token>

#include "app/export/drawing.h"
#include "compute/measures/analysis/landmarks.h"
#include "compute/measures/analysis/traced_orbit.h"
#include "compute/measures/analysis/view_roots.h"

// What the instruments draw over a picture.

namespace basins {

/// More marks of roots would hide the picture.
inline constexpr int kMostMarkedRoots = 1000;

/// Labels keep clear of so many pixels at the left and at the bottom.
void mark_axes(Drawing& drawing, double covered_left = 0, double covered_bottom = 0);
void mark_roots(Drawing& drawing, const ViewRoots& found, bool with_labels);
void mark_landmarks(Drawing& drawing, const Landmarks& landmarks, const Marks& shown);
void mark_orbit(Drawing& drawing, const TracedOrbit& orbit, bool is_pinned);
/// The graph of a real polynomial over the real axis, with the tangents of Newton's first steps.
void mark_tangents(Drawing& drawing, const Polynomial& polynomial, double start);

/// Finds and draws all of Scene::marks, in a size that suits the picture's. Throws InputError or
/// Cancelled.
Drawing marks_of(const Scene& scene, const std::stop_token& stop = {});

}  // namespace basins
