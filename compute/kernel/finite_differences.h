#pragma once

#include "compute/kernel/orbit_stats.h"
#include "compute/kernel/singularity.h"
#include "compute/kernel/tape_map.h"

namespace basins::kernel {

/// Derivatives for OrbitRecorder under any method, from a twin orbit that starts a little to the
/// right. The twin runs each tape straight after the orbit itself has.
template <class Real, class Code>
class FiniteDifferences {
 public:
  static constexpr bool kMayEscape = true;

  /// `code` is the orbit's own.
  BASINS_INLINE FiniteDifferences(const Program<ScalarOf<Real>>& program, const Code& code)
      : program_(program), code_(code.twin()) {}

  BASINS_INLINE Differential<Real> start(Complex<Real> u, Complex<Real> z, bool watches) {
    return differential(Stage::kStart, z, watches, [&](auto map) BASINS_LAMBDA {
      twin_ = map.start({u.re + Real(program_->shading.style.twin_distance), u.im});
    });
  }

  BASINS_NOINLINE_SIMD Differential<Real> next(const Iterate<Real>& /*before*/,
                                               const Iterate<Real>& after,
                                               Complex<Real> /*derivative*/, bool watches) {
    return differential(Stage::kStep, after.z, watches,
                        [&](auto map) BASINS_LAMBDA { map.step(twin_); });
  }

  BASINS_INLINE void go_on_from(MaskOf<Real> lanes, Complex<Real> z, Complex<Real> derivative) {
    const Complex<Real> apart = derivative * Real(program_->shading.style.twin_distance);
    twin_.z = select(lanes, z + apart, twin_.z);
    apart_ = select(lanes, norm(apart), apart_);
  }

  /// Where steps contract, the twin comes within rounding error of the orbit.
  [[nodiscard]] BASINS_INLINE Real trust() const {
    constexpr BuiltInOf<Real> kFaint = 64 * FormatOf<Real>::kEpsilon;
    constexpr float kOctavesToClear = 4;
    const Real size = max(norm(twin_.z), Real(program_->shading.style.feature));
    return smooth_step(rough_log2_of_norm(apart_ * reciprocal(Real(kFaint * kFaint) * size)) *
                       Real(0.5F / kOctavesToClear));
  }

 private:
  template <class Move>
  BASINS_INLINE Differential<Real> differential(Stage stage, Complex<Real> z, bool watches,
                                                const Move& move_twin) {
    constexpr BuiltInOf<Real> kBeyondAll = 0x1p40;
    const Real per_pixel(1 / program_->shading.style.twin_distance);
    if (watches) {
      code_.keep_operands(stage);
    }
    move_twin(TapeMap<Real, Code>(*program_, code_, z));
    Real greatest(0);
    if (watches) {
      code_.for_each_operand(
          stage, [&](Singularity singularity, const auto& own, const auto& twins) BASINS_LAMBDA {
            const Real ratio = norm(narrow(twins) - narrow(own)) *
                               reciprocal(distance_to(singularity, narrow(own)));
            greatest = select(ratio < Real(kBeyondAll), max(ratio, greatest), Real(kBeyondAll));
          });
    }
    apart_ = norm(twin_.z - z);
    return {(twin_.z - z) * per_pixel, greatest * per_pixel * per_pixel};
  }

  Borrowed<const Program<ScalarOf<Real>>> program_;
  Code code_;
  Orbit<Real> twin_{};
  Real apart_ = Real(0);
};

}  // namespace basins::kernel
