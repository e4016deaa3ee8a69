#pragma once

#include <optional>

#include "app/session/jobs.h"
#include "app/session/session.h"
#include "compute/backends/device/device.h"
#include "compute/measures/analysis/landmarks.h"
#include "compute/measures/analysis/traced_orbit.h"
#include "compute/measures/analysis/view_roots.h"
#include "compute/measures/statistics/dots.h"
#include "compute/measures/statistics/statistics.h"

namespace basins {

/// What an instrument looks at.
struct Subject {
  Scene scene;
  /// For an orbit. Without it the scene is a parameter plane, and the orbit its mark's.
  std::optional<DecimalComplex> start;
  DeviceChoice device = DeviceChoice::kCpu;
  /// For the mark of a plane; see kernel::TapeData.
  double endless_starts = 0;

  bool operator==(const Subject& other) const {
    return scene == other.scene && start == other.start && endless_starts == other.endless_starts;
  }
};

struct FoundLandmarks : Landmarks {
  bool are_complete = false;
};

/// The instruments' slow work on one pane, each kind on a thread of its own.
struct Probes {
  explicit Probes(const Wake& wake);

  AsyncValue<Subject, TracedOrbit> hovered_orbit;
  AsyncValue<Subject, TracedOrbit> pinned_orbit;
  AsyncValue<Subject, ViewRoots> roots;
  AsyncValue<Subject, FoundLandmarks> landmarks;
  AsyncValue<Subject, Dots> dots;
};

/// Measures the subject on its device.
Statistics statistics_of(const Subject& subject, const std::stop_token& stop);

// Each leaves out what has no effect on its work, so that it is not done again in vain.
Subject orbit_subject(const Session& session, Pane pane, const DecimalComplex& start);
/// That of the pin; or else of a parameter plane's mark; or else none.
std::optional<Subject> pinned_subject(const Session& session, Pane pane);
Subject landmarks_subject(const Session& session, Pane pane);
Subject dots_subject(const Session& session, Pane pane);
Subject statistics_subject(const Session& session, Pane pane, DeviceChoice device);

/// Whether orbits in the one go where they go in the other.
bool have_same_dynamics(const Scene& a, const Scene& b);

}  // namespace basins
