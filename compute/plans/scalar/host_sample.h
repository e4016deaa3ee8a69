#pragma once

#include <complex>
#include <memory>
#include <optional>
#include <stop_token>
#include <type_traits>
#include <utility>
#include <vector>

#include "compute/kernel/sample.h"
#include "compute/plans/deep/pieces.h"
#include "compute/plans/program/frame_plan.h"

// The pixel loop for one sample at a time, in plain numbers. Places are in pixels right and up from
// the picture's centre.

namespace basins {

struct HostSample {
  kernel::RawResult raw{};
  /// Tells apart all that the picture does: roots, fixed points, cycles and the other outcomes.
  int ramp = 0;
  Rgba8 colour = 0;
  /// Only if the shading is styled.
  Light light{};
  kernel::Record<double> record{};

  /// Whether it has a smooth count.
  [[nodiscard]] bool has_limit() const { return raw.root >= kernel::kEscaped; }
  /// Whether that count is of the kind that the picture's shading is fitted to.
  [[nodiscard]] bool sets_depth(bool roots_attract) const {
    return roots_attract ? raw.root >= kernel::kRoot : has_limit();
  }
};

/// Throws Cancelled.
HostSample sample_on_host(const PackedProgram& program, std::complex<double> place,
                          const std::stop_token& stop = {});
/// Without the work that only a colour needs.
kernel::RawResult trace_on_host(const PackedProgram& program, std::complex<double> place);

/// One of a piecewise plan's programs, for the samples of one piece of one of its views.
struct PieceProgram {
  PieceProgram(const FramePlan& plan, std::size_t view, const PackedProgram& whole,
               const Piece& piece);

  PackedProgram program;
  /// The steps that its counts leave out.
  std::int64_t skipped;
  /// The size of the plan's pixels, in those of the piece.
  double pixel;

  // These make its results those of the plan.
  void mend(kernel::RawResult& result) const;
  /// field(index) gives a field of a Record.
  template <class Field>
  void mend(const Field& field) const {
    using Scalar = std::remove_reference_t<decltype(field(0))>;
    field(kernel::kStepsField) += static_cast<Scalar>(skipped);
    for (int k = 0; k < kernel::kMostLayers; ++k) {
      if (program.spec().constants.shading.style.layers.at[k].look == kernel::Look::kLines) {
        field(kernel::measure_field(k)) /= static_cast<Scalar>(pixel);
      }
    }
  }
};

/// Takes samples with one of a plan's programs, also where the plan is piecewise. Like the kernel,
/// it leaves out ResultKey::skipped. For one thread.
class HostSampler {
 public:
  /// The plan must outlive it.
  HostSampler(const FramePlan& plan, const PackedProgram& program, std::stop_token stop = {});

  /// Throws Cancelled.
  HostSample take(std::complex<double> place);

 private:
  /// The orbit that this one of the plan's piecewise views gives.
  HostSample take_in_piece(std::size_t view, std::complex<double> place);

  const FramePlan& plan_;
  const PackedProgram& program_;
  std::stop_token stop_;
  /// For each piecewise view, the latest piece that serves more than one sample.
  std::vector<std::pair<const Piece*, std::optional<PieceProgram>>> latest_;
};

}  // namespace basins
