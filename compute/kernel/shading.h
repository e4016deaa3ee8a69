#pragma once

#include "compute/kernel/complex.h"

// The plain data that tells how to colour an orbit.

namespace basins::kernel {

/// Linear light, from 0 to 1.
template <class Real>
struct Light {
  Real red;
  Real green;
  Real blue;
};

inline constexpr int kShades = 512;
/// A parameter plane shades a cycle by the laps in which it draws an orbit in by this many octaves.
inline constexpr int kOctavesOfCapture = 8;
/// The gradient's last entry repeats its first.
inline constexpr int kGradientEntries = 2049;

inline constexpr int kMostLayers = 4;

enum class Look : unsigned char {
  kRoots,
  kNearest,
  kSteps,
  kRelief,
  kLines,
  kTraps,
  kPhase,
  kStripes,
  kTriangle,
  kCurvature
};
enum class TrapShape : unsigned char { kRing, kCross, kPoint };
enum class Transfer : unsigned char { kLinear, kRoot, kLog };
enum class Blend : unsigned char { kNormal, kMultiply, kScreen, kOverlay, kSoftLight };

/// Whether a look depends on more of an orbit than its end.
BASINS_INLINE bool needs_stats(Look look) {
  return look >= Look::kRelief;
}
BASINS_INLINE bool needs_derivatives(Look look) {
  return look == Look::kRelief || look == Look::kLines;
}
/// Whether it is an average over the orbit's steps; see texture.h.
BASINS_INLINE bool is_texture(Look look) {
  return look >= Look::kStripes;
}

template <class Scalar>
struct Layer {
  /// kRoots in a layer that is not in use.
  Look look;
  /// How it is laid over the layers below.
  UniformOf<Scalar, Blend> blend;
  Scalar opacity;
  /// The gradient's first entry in Buffers::lights. Above 0 it is the layer's own, and also takes
  /// the place of the roots' ramps.
  Scalar gradient;
  /// Its own Shading::halfway, over that of the first layer.
  Scalar depth_scale;
  /// A place in the gradient is shift + laps * measure. For the step count, a transfer curve bends
  /// that from `knee` steps beyond Shading::lightest on.
  Scalar laps;
  Scalar shift;
  UniformOf<Scalar, Transfer> transfer;
  Scalar knee;
  /// Towards the lamp, of length 1; and how steep slopes get, up to 1.
  Complex<Scalar> to_lamp;
  Scalar relief;
  /// Half a line's width, in pixels.
  Scalar half_line;
  TrapShape trap;
  Complex<Scalar> trap_centre;
  Scalar trap_size;
  IntOf<Scalar> stripes;
};

/// From the bottom up.
template <class Scalar>
struct Layers {
  Layer<Scalar> at[kMostLayers];
};

template <class Scalar>
struct Style {
  Layers<Scalar> layers;
  unsigned char layer_count;
  /// Whether samples are dimmed towards the rim of the Riemann sphere.
  bool is_on_sphere;
  /// (z - origin) * to_pattern is upright, and has the roots in about the unit disc.
  Complex<Scalar> origin;
  Complex<Scalar> to_pattern;
  /// Norms: of the usual distance from a root to its boundary, of a step that is not an orbit's
  /// last, and of one that gives the phase.
  Scalar feature;
  Scalar long_step;
  Scalar phase_step;
  /// log2 of the norm, in the pattern, at which an escaping orbit no longer adds to a texture.
  Scalar log2_far;
  /// In pixels: the distance to the orbit that gives a derivative.
  Scalar twin_distance;
  /// The share of the gradient's light that an orbit without a root gets.
  Scalar dimming;
};

template <class Scalar>
struct Shading {
  /// The ramps of roots that go by their places, and those of fixed points and cycles; see
  /// Buffers::ramps.
  Scalar first_hue_ramp;
  Scalar first_limit_ramp;
  Scalar limit_ramps;
  /// Whether the orbits that end in a cycle are followed again, for their hue and shade. That code
  /// would slow down every sample, so where cycles are not expected it is left to the retry.
  BoolOf<Scalar> follows_cycles;
  /// An orbit has reached its cycle when a whole lap moves it by less than this norm.
  Scalar short_lap;
  /// Above 0 in a parameter plane, where cycles are of all sizes and lengths. They are then shaded
  /// by their laps, each of which counts as this many steps.
  Scalar steps_per_lap;
  /// A smooth step count of `lightest + halfway` lands in the middle of a ramp.
  Scalar lightest;
  Scalar halfway;

  /// Whether the samples are the corners of cells. One without Clearance then has the ramp kRetry.
  bool gives_corners;

  /// If not, a colour is just looked up in the ramps, and the rest is unused.
  bool is_styled;
  Style<Scalar> style;
};

}  // namespace basins::kernel
