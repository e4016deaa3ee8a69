#pragma once

#include "compute/kernel/program.h"
#include "compute/plan/root_layout.h"
#include "compute/scene/scene.h"

// What the planners of Newton's fast path and of tapes have in common.

namespace basins {

/// A view in a working frame.
struct PlacedView {
  Ball centre;
  /// From one sample to the next on its right.
  Ball spacing;
  /// log2 of about the distance from the origin to the farthest sample.
  double log2_reach = 0;

  /// Whether samples lie many rounding errors apart, also where an orbit has reached the size
  /// `length` and the picture has shrunk by `shrinking`.
  [[nodiscard]] bool is_resolved(double epsilon, double length = 1, double shrinking = 1) const;
};

PlacedView place_view(const Viewport& viewport, const WorkingFrame& frame);

/// Adds what the user should know about a view and about the roots, where they are known.
void add_notes(const PlacedView& view, double length, std::vector<std::string>& notes);
void add_notes(const SolvedPolynomial& solved, const RootLayout& layout,
               std::vector<std::string>& notes);

/// With any of these given, step counts are exactly those of the plain loop in double.
bool counts_must_be_exact(const Scene& scene);

/// `automatic` is for a scene that gives neither a rule nor a tolerance.
kernel::Arrival arrival_of(const Scene& scene, kernel::Arrival automatic);

}  // namespace basins
