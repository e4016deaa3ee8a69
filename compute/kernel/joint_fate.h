#pragma once

#include "compute/kernel/shade.h"

// A parameter plane may have several free critical points. One of their orbits then leads: the one
// with the worst outcome, and of those the slowest. It gives the sample its fate and its shade. The
// hue goes by the mean of all their limits. Neither depends on the order of the orbits, so the
// picture has no seam where two critical points trade places.

namespace basins::kernel {

/// Higher for an outcome that leads: a root, escape, a fixed point, a cycle, and then the failures.
template <class Real>
BASINS_INLINE Real precedence_of(Real root) {
  return select(root == Real(kEscaped), Real(0.5F), max(-root, Real(0)));
}

template <class Real>
class JointFate {
 public:
  using Mask = MaskOf<Real>;

  /// The first so many orbits without an end lead only where there are no others; see
  /// TapeData::endless_starts.
  BASINS_INLINE explicit JointFate(Real spared = Real(0)) : spared_(spared) {}

  /// The arguments are as in Fate. Returns the lanes in which this orbit now leads.
  BASINS_INLINE Mask take(Real root, Real smooth_steps, Complex<Real> limit) {
    const Mask is_spared = (root == Real(kSlow) || root == Real(kUndecided)) && spared_ > Real(0);
    spared_ = select(is_spared, spared_ - Real(1), spared_);
    const Real precedence = select(is_spared, Real(-0.5F), precedence_of(root));
    const Mask leads =
        precedence > precedence_ || (precedence == precedence_ && smooth_steps > smooth_steps_);
    agree_ = agree_ && (count_ == Real(0) || root == latest_root_ || is_spared);
    latest_root_ = select(is_spared, latest_root_, root);
    precedence_ = select(leads, precedence, precedence_);
    smooth_steps_ = select(leads, smooth_steps, smooth_steps_);
    limits_ = select(root >= Real(kCycle), limits_ + limit, limits_);
    count_ = select(is_spared, count_, count_ + Real(1));
    return leads;
  }

  /// From the leading orbit's. A root keeps its own ramp where all orbits reach it.
  [[nodiscard]] BASINS_NOINLINE_SIMD Real ramp(const Program<ScalarOf<Real>>& program, Real root,
                                               Real own_ramp) const {
    const Shading<ScalarOf<Real>>& shading = program.shading;
    const Mask is_root = root >= Real(kRoot);
    const Real ramp =
        select(is_root, Real(shading.first_hue_ramp), Real(shading.first_limit_ramp)) +
        hue_at(program, limits_ * reciprocal(count_),
               select(is_root, Real(kHues), Real(shading.limit_ramps)));
    const Mask is_shared = is_root && agree_ && everywhere<Real>(program.roots.table.count > 0);
    return select(own_ramp < Real(0) || is_shared, own_ramp, ramp);
  }

 private:
  Real spared_;
  Real count_ = Real(0);
  Real precedence_ = Real(-1);
  Real smooth_steps_ = Real(0);
  Complex<Real> limits_{Real(0), Real(0)};
  Real latest_root_ = Real(0);
  Mask agree_ = everywhere<Real>(true);
};

/// With all of an Orbit that a result holds.
template <class Real>
BASINS_INLINE Fate<Real> select(MaskOf<Real> mask, const Fate<Real>& yes, const Fate<Real>& no) {
  return {{.z = select(mask, yes.orbit.z, no.orbit.z),
           .running = everywhere<Real>(false),
           .steps = select(mask, yes.orbit.steps, no.orbit.steps),
           .skipped = select(mask, yes.orbit.skipped, no.orbit.skipped)},
          select(mask, yes.root, no.root),
          select(mask, yes.limit, no.limit),
          select(mask, yes.smooth_steps, no.smooth_steps),
          select(mask, yes.ramp, no.ramp),
          select(mask, yes.nearness, no.nearness)};
}

}  // namespace basins::kernel
