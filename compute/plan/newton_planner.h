#pragma once

#include <memory>
#include <tuple>
#include <vector>

#include "compute/plan/far_field.h"
#include "compute/plan/frame_plan.h"
#include "compute/plan/newton_bounds.h"
#include "compute/plan/placed_view.h"
#include "compute/scene/scene.h"

namespace basins {

/// Plans Newton's method on one polynomial. What depends on the polynomial alone is worked out
/// once.
class NewtonPlanner {
 public:
  explicit NewtonPlanner(std::shared_ptr<const Formula> formula);

  /// For each of the kernel's roots, its index among the formula's.
  [[nodiscard]] const std::vector<int>& root_lines() const { return *root_lines_; }

  [[nodiscard]] FramePlan plan(const Scene& scene,
                               std::shared_ptr<const std::vector<Rgba8>> ramps) const;

 private:
  template <class Scalar>
  struct Prepared {
    std::shared_ptr<const Tables<Scalar>> tables;
    kernel::Table<Scalar> roots;
    kernel::Table<Scalar> poles;
    kernel::Table<Scalar> outward;
    kernel::Table<Scalar> inward;
    double far_radius = 0;
  };

  template <class Scalar>
  [[nodiscard]] Prepared<Scalar> prepare() const;
  template <class Scalar>
  [[nodiscard]] kernel::NewtonMap<Scalar> newton_map(double far_radius, double small_step) const;

  [[nodiscard]] bool needs_double(const Scene& scene, const PlacedView& view) const;
  /// log2 of the tolerance in the working frame.
  [[nodiscard]] double log2_tolerance(const Scene& scene) const;

  template <class Scalar>
  [[nodiscard]] LinkedProgram<Scalar> program(const Scene& scene, const PlacedView& view,
                                              double patience, const Rgba8* ramps) const;

  std::shared_ptr<const Formula> formula_;
  RootLayout layout_;
  CertainDiscs discs_;
  FarCoordinate far_;
  std::shared_ptr<const std::vector<int>> root_lines_;
  std::tuple<Prepared<float>, Prepared<double>> prepared_;
};

}  // namespace basins
