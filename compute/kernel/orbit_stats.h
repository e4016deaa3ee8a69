#pragma once

#include "compute/kernel/clearance.h"
#include "compute/kernel/texture.h"

// What a look needs of the whole orbit, and not only of its end. The derivative of the n-th iterate
// by the pixel follows the chain rule, d_(n+1) = N'(z_n) d_n, and gives the distance to the
// boundary.

namespace basins::kernel {

inline constexpr float kMissedTrap = 2;
inline constexpr float kTrapAgeing = 0.09F;

/// What the looks need to know of an orbit's way.
template <class Real>
struct OrbitStats {
  /// The iterate's derivative by the sample's place, in pixels.
  Complex<Real> derivative{Real(0), Real(0)};
  /// The norm of the greatest derivative so far, over the size of the pattern where it was met. A
  /// disc of pixels grows until it reaches a boundary, so this is about 1 / distance^2.
  Real stretch = Real(0);
  /// The last long step.
  Complex<Real> last_step{Real(1), Real(0)};
  /// In pixels, about the way to the nearest point that leads straight to the root.
  Complex<Real> uphill{Real(0), Real(0)};
  /// The same for an orbit that escapes, to where it does so at once.
  Complex<Real> outward{Real(0), Real(0)};
  /// How many steps it holds.
  Real steps = Real(0);
  /// For each layer, a texture's sum, or how near the orbit came to the trap. Older passes count
  /// less, so that the steps which a deep view skips do not count at all.
  Real measures[kMostLayers] = {Real{0}, Real{0}, Real{0}, Real{0}};
  Real texture_weight = Real(0);
};

/// Clamps to [0, 1], and makes 0 of what is no number: it may become an index.
template <class Real>
BASINS_INLINE Real in_unit_range(Real x) {
  return select(x > Real(0), min(x, Real(1)), Real(0));
}

template <class Real>
BASINS_INLINE Real smooth_step(Real x) {
  const Real share = in_unit_range(x);
  return share * share * mul_add(share, Real(-2), Real(3));
}

template <class Real>
BASINS_INLINE Real distance_to_trap(const Style<ScalarOf<Real>>& style,
                                    const Layer<ScalarOf<Real>>& layer, Complex<Real> z) {
  const Complex<Real> w = (z - splat<Real>(layer.trap_centre)) * splat<Real>(style.to_pattern);
  const Real inverse_size(1 / layer.trap_size);
  if (layer.trap == TrapShape::kCross) {
    return Real(3) * inverse_size * min(abs(w.re), abs(w.im));
  }
  const Real radius = sqrt(norm(w)) * inverse_size;
  return layer.trap == TrapShape::kRing ? Real(3) * abs(radius - Real(1)) : radius;
}

/// What an OrbitRecorder is to find out.
struct Recording {
  /// The part of the OrbitStats that these layers need.
  Look looks[kMostLayers];
  bool clearance;

  template <class Scalar>
  BASINS_INLINE static Recording of(const Shading<Scalar>& shading) {
    const auto& [a, b, c, d] = shading.style.layers.at;
    return {{a.look, b.look, c.look, d.look}, shading.gives_corners};
  }

  template <class Test>
  [[nodiscard]] BASINS_INLINE bool any(const Test& test) const {
    return test(looks[0]) || test(looks[1]) || test(looks[2]) || test(looks[3]);
  }
  [[nodiscard]] BASINS_INLINE bool has_stats() const {
    return any([](Look look) BASINS_LAMBDA { return needs_stats(look); });
  }
  [[nodiscard]] BASINS_INLINE bool has_derivatives() const {
    return any([](Look look) BASINS_LAMBDA { return needs_derivatives(look); });
  }
  [[nodiscard]] BASINS_INLINE bool has_texture() const {
    return any([](Look look) BASINS_LAMBDA { return is_texture(look); });
  }
};

/// Records the OrbitStats and the Clearance of an orbit for a stepper's run(). `Derivatives` has
///   kMayEscape                        false for Newton's method on a polynomial
///   start(u, z, watches)              the first Differential
///   next(before, after, d, watches)   and the one after a step
///   trust()                           from 1 down to 0, as rounding spoils the latest derivative
/// A proximity is needed only if it `watches`.
template <class Real, class Derivatives>
class OrbitRecorder {
 public:
  using Scalar = ScalarOf<Real>;
  using Mask = MaskOf<Real>;

  /// For samples that lie `spacing` pixels apart.
  BASINS_INLINE OrbitRecorder(const Style<Scalar>& style, Derivatives& derivatives,
                              Recording wanted, Real spacing)
      : style_(style), derivatives_(derivatives), wanted_(wanted), clearance_(spacing) {}

  [[nodiscard]] BASINS_INLINE const OrbitStats<Real>& stats() const { return stats_; }
  /// For a sample with several orbits: `kept` takes the latest one's stats in these lanes, and then
  /// stands for the sample.
  BASINS_INLINE void keep_stats(Mask lanes, OrbitStats<Real>& kept) {
    if (wanted_.has_stats()) {
      kept.derivative = stats_.derivative;
      kept.stretch = select(lanes, stats_.stretch, kept.stretch);
      kept.last_step = select(lanes, stats_.last_step, kept.last_step);
      kept.uphill = select(lanes, stats_.uphill, kept.uphill);
      kept.outward = select(lanes, stats_.outward, kept.outward);
      kept.steps = select(lanes, stats_.steps, kept.steps);
      BASINS_UNROLL
      for (int k = 0; k < kMostLayers; ++k) {
        kept.measures[k] = select(lanes, stats_.measures[k], kept.measures[k]);
      }
      kept.texture_weight = select(lanes, stats_.texture_weight, kept.texture_weight);
      stats_ = kept;
    }
  }

  [[nodiscard]] BASINS_INLINE bool differentiates() const {
    return wanted_.clearance || wanted_.has_derivatives();
  }

  [[nodiscard]] BASINS_INLINE bool follows_way() const { return wanted_.has_stats(); }
  [[nodiscard]] BASINS_INLINE Complex<Real> derivative_or(Complex<Real> /*none*/) const {
    return derivative_;
  }

  /// Nothing more is asked of a corner that has lost its clearance.
  [[nodiscard]] BASINS_INLINE Mask still_wanted(Mask lanes) const {
    return wanted_.clearance ? lanes && clearance_.holds : lanes;
  }

  /// Begins anew in the lanes that run.
  BASINS_INLINE void start(Complex<Real> u, const Orbit<Real>& orbit) {
    if (differentiates()) {
      take(orbit.running, orbit.running, derivatives_->start(u, orbit.z, wanted_.clearance));
    }
    stats_.derivative = derivative_;
    stats_.stretch = select(orbit.running, Real(0), stats_.stretch);
    BASINS_UNROLL
    for (int k = 0; k < kMostLayers; ++k) {
      const Real fresh(wanted_.looks[k] == Look::kTraps ? kMissedTrap : 0);
      stats_.measures[k] = select(orbit.running, fresh, stats_.measures[k]);
    }
    if (wanted_.has_texture()) {
      stats_.texture_weight = select(orbit.running, Real(0), stats_.texture_weight);
      step_before_ = -in_pattern(orbit.z);
      const Iterate<Real> outside{orbit.z, orbit.running && orbit.skipped > Real(0), orbit.steps,
                                  Real(0)};
      extend_textures(outside, orbit.latest(), Real(kBeyondAll));
    }
    stats_.steps = select(orbit.running, orbit.all_steps(), stats_.steps);
    next_weight_ = Real(1);
    clearance_.restart();
    if (wanted_.clearance && wanted_.has_derivatives()) {
      clearance_.deny(orbit.running && derivatives_->trust() < Real(1));
    }
  }

  /// For every step, in the lanes where `before` runs. Beside a root a method may divide 0 by 0,
  /// which is no singularity, so only some lanes are `watched`.
  BASINS_INLINE void differentiate(const Iterate<Real>& before, const Iterate<Real>& after,
                                   Mask watched) {
    if (differentiates()) {
      take(before.running, watched,
           derivatives_->next(before, after, derivative_, wanted_.clearance));
    }
  }

  /// In place of that, for a Newton step that comes with its derivative N'. The step's only divisor
  /// is f', and f''/f' is N' over the step.
  BASINS_INLINE void take_slope(Mask lanes, Complex<Real> slope, Real step_norm) {
    if (differentiates()) {
      derivative_ = select(lanes, derivative_ * slope, derivative_);
    }
    if (wanted_.clearance) {
      clearance_.require(lanes, norm(derivative_), step_norm);
    }
  }

  /// The same for a move along a reference orbit, which brings the derivative at its end z.
  BASINS_INLINE void take_derivative(Mask lanes, Complex<Real> z, Complex<Real> derivative) {
    if (differentiates()) {
      derivative_ = select(lanes, derivative, derivative_);
      derivatives_->go_on_from(lanes, z, derivative);
    }
  }

  /// In place of note(), for a step that is known not to vanish.
  BASINS_INLINE void note_long(const Iterate<Real>& before, const Iterate<Real>& after) {
    if (wanted_.has_stats()) {
      note(before, after);
    } else {
      stats_.derivative = derivative_;
    }
  }

  /// For a step, or for a whole lap of a cycle, in the lanes where `before` runs.
  BASINS_INLINE void note(const Iterate<Real>& before, const Iterate<Real>& after) {
    if (wanted_.clearance) {
      check_clearance(before, after);
    }
    if (wanted_.has_stats()) {
      extend(before, after);
    }
    if (differentiates()) {
      stats_.derivative = select(before.running, derivative_, stats_.derivative);
    }
  }

 private:
  static constexpr BuiltInOf<Scalar> kBeyondAll = 0x1p40;

  [[nodiscard]] BASINS_INLINE const Layer<Scalar>& layer(int k) const {
    return style_->layers.at[k];
  }
  [[nodiscard]] BASINS_INLINE Complex<Real> in_pattern(Complex<Real> z) const {
    return (z - splat<Real>(style_->origin)) * splat<Real>(style_->to_pattern);
  }

  /// How many octaves a step of this norm is shorter than the pattern's features.
  [[nodiscard]] BASINS_INLINE Real octaves_below(Real length) const {
    return rough_log2_of_norm(Real(style_->feature) * reciprocal(length));
  }

  /// Steps fade out as they near the tolerance, or else each step count would leave a ridge.
  [[nodiscard]] BASINS_INLINE Real weight_of_step(Real octaves) const {
    const Real octaves_to_end = rough_log2_of_norm(Real(style_->feature / style_->long_step));
    return Real(1) - smooth_step(octaves * reciprocal(octaves_to_end));
  }

  BASINS_INLINE void take(Mask lanes, Mask watched, const Differential<Real>& next) {
    derivative_ = select(lanes, next.derivative, derivative_);
    if (wanted_.clearance) {
      clearance_.require(lanes && watched, next.proximity, Real(1));
    }
  }

  BASINS_INLINE void check_clearance(const Iterate<Real>& before, const Iterate<Real>& after) {
    const Real spread = norm(stats_.derivative);
    clearance_.note_step(before.running, before.z, norm(derivative_ - stats_.derivative),
                         norm(after.z - before.z));
    if constexpr (Derivatives::kMayEscape) {
      // A map such as z^2 + c has no singularity, and its boundary shows only by growth.
      const Real size = norm(before.z - splat<Real>(style_->origin));
      clearance_.require(before.running, spread, max(size, Real(style_->feature)));
    }
    BASINS_UNROLL
    for (int k = 0; k < kMostLayers; ++k) {
      if (wanted_.looks[k] == Look::kTraps) {
        // What shows of a trap may be thinner than the corners are apart.
        const Real widths = distance_to_trap(*style_, layer(k), before.z);
        const Scalar width = layer(k).trap_size / 3;
        clearance_.require(before.running, spread,
                           widths * widths * Real(width * width / norm(style_->to_pattern)));
      }
    }
  }

  BASINS_OUTER void extend(const Iterate<Real>& before, const Iterate<Real>& after) {
    const Complex<Real> step = after.z - before.z;
    const Real length = select(after.skipped > before.skipped, Real(kBeyondAll), norm(step));
    const Mask is_long =
        before.running && (length >= Real(style_->phase_step) || before.steps == Real(0));
    stats_.last_step = select(is_long, step, stats_.last_step);

    const Real taken = after.all_steps() - before.all_steps();
    BASINS_UNROLL
    for (int k = 0; k < kMostLayers; ++k) {
      if (wanted_.looks[k] == Look::kTraps) {
        // Or else a trap that touches a root would catch its whole basin.
        const Real settling = max(Real(1) - sqrt(length * Real(1 / style_->feature)), Real(0));
        Real& trap = stats_.measures[k];
        const Real nearest = min(trap, mul_add(settling, Real(kMissedTrap),
                                               distance_to_trap(*style_, layer(k), before.z)));
        trap = select(before.running, mul_add(taken, Real(kTrapAgeing), nearest), trap);
      }
    }
    stats_.steps = select(before.running, stats_.steps + taken, stats_.steps);
    if (wanted_.has_texture()) {
      extend_textures(before, after, length);
    }
    if (wanted_.has_derivatives()) {
      note_derivative(before.running, step, length);
      if constexpr (Derivatives::kMayEscape) {
        note_way_out(before, after);
      }
    }
  }

  BASINS_NOINLINE_SIMD void extend_textures(const Iterate<Real>& before, const Iterate<Real>& after,
                                            Real length) {
    // All but the first of the steps in a jump lead straight back in.
    const Mask jumps = after.skipped > before.skipped;
    const Complex<Real> from = in_pattern(select(jumps, after.z, before.z));
    const Complex<Real> step =
        select(jumps, from * Real(-0.25F), (after.z - before.z) * splat<Real>(style_->to_pattern));
    const TextureStep<Real> taken{from, step, select(jumps, step, step_before_)};
    Real share =
        Real(1) -
        exp2(max((after.all_steps() - before.all_steps()) * Real(kLog2TextureMemory), Real(-24)));
    share = share * weight_of_step(octaves_below(length));
    if constexpr (Derivatives::kMayEscape) {
      share = share *
              (Real(1) - smooth_step(rough_log2_of_norm(norm(from)) * Real(1 / style_->log2_far)));
    }
    share = select(before.running && length > Real(0), in_unit_range(share), Real(0));
    BASINS_UNROLL
    for (int k = 0; k < kMostLayers; ++k) {
      if (is_texture(wanted_.looks[k])) {
        const Real term = in_unit_range(texture_term(wanted_.looks[k], layer(k), taken));
        stats_.measures[k] = mul_add(term - stats_.measures[k], share, stats_.measures[k]);
      }
    }
    stats_.texture_weight = mul_add(Real(1) - stats_.texture_weight, share, stats_.texture_weight);
    step_before_ = select(before.running, step, step_before_);
  }

  BASINS_INLINE void note_derivative(Mask lanes, Complex<Real> step, Real length) {
    const Real octaves = octaves_below(length);
    const Real weight = weight_of_step(octaves);

    // Far out and among many roots, features are about as large as steps are long.
    const Real stretch =
        next_weight_ * norm(stats_.derivative) * reciprocal(max(length, Real(style_->feature)));
    const Real known = select(is_finite(stretch), stretch, Real(kBeyondAll));
    const Mask counts = lanes && next_weight_ > Real(0);
    stats_.stretch = select(counts, max(stats_.stretch, known), stats_.stretch);

    // Each step squares the distance to the root, which the logarithm makes up for.
    const Complex<Real> way =
        step / stats_.derivative * max(mul_add(octaves, Real(0.5F), Real(2)), Real(1));
    stats_.uphill =
        select(lanes && is_finite(way), mul_add(way - stats_.uphill, next_weight_, stats_.uphill),
               stats_.uphill);
    const Real trust = derivatives_->trust();
    next_weight_ = select(lanes, weight * trust, next_weight_);
    if (wanted_.clearance) {
      // A derivative that is partly rounding error gives a grain, which a cell would smooth over.
      clearance_.deny(lanes && weight > Real(0.5F) && trust < Real(0.5F));
    }
  }

  /// The Green function of infinity over its gradient is z log |z| / derivative, from any iterate
  /// that is far enough out.
  BASINS_INLINE void note_way_out(const Iterate<Real>& before, const Iterate<Real>& after) {
    constexpr float kFarEnough = 1024;
    const Real now = norm(in_pattern(after.z));
    const Mask lanes =
        before.running && now > Real(1) && norm(in_pattern(before.z)) < Real(kFarEnough);
    BASINS_IF (any(lanes)) {
      const Complex<Real> way = after.z / derivative_ * (Real(0.35F) * rough_log2_of_norm(now));
      stats_.outward = select(lanes && is_finite(way), way, stats_.outward);
    }
  }

  Borrowed<const Style<Scalar>> style_;
  Borrowed<Derivatives> derivatives_;
  Recording wanted_;
  OrbitStats<Real> stats_;
  Clearance<Real> clearance_;
  /// At the latest iterate, which within a lap is ahead of that in stats_.
  Complex<Real> derivative_{Real(0), Real(0)};
  /// Whether there is a next step depends on this one, and so does its weight.
  Real next_weight_ = Real(1);
  /// See TextureStep.
  Complex<Real> step_before_{Real(1), Real(0)};
};

}  // namespace basins::kernel
