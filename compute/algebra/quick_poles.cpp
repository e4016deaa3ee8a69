#include "compute/algebra/quick_poles.h"

#include <algorithm>
#include <cmath>
#include <complex>
#include <limits>
#include <numeric>

#include "compute/algebra/wide.h"
#include "compute/base/errors.h"

// The inner loops are built for wide vectors too, and chosen when the program starts.
#if defined(__x86_64__)
#define BASINS_VECTOR_CLONES [[gnu::target_clones("arch=x86-64-v3", "default")]]
#else
#define BASINS_VECTOR_CLONES
#endif

namespace basins {
namespace {

using Complex = std::complex<double>;

constexpr double kEpsilon = std::numeric_limits<double>::epsilon();
constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr double kTolerance = 0x1p-40;
constexpr int kMaxSweeps = 80;

/// Laid out for vector loops.
struct Points {
  std::vector<double> re;
  std::vector<double> im;

  [[nodiscard]] std::size_t size() const { return re.size(); }
  [[nodiscard]] Complex operator[](std::size_t i) const { return {re[i], im[i]}; }
  void set(std::size_t i, Complex z) {
    re[i] = z.real();
    im[i] = z.imag();
  }
  void push_back(Complex z) {
    re.push_back(z.real());
    im.push_back(z.imag());
  }
};

/// Each root is centre + 2^exponent (high + low), with |high| at most about 1.
struct Frame {
  Ball centre;
  slong exponent = 0;
  slong bits = 0;
  Points high;
  Points low;
  std::vector<double> multiplicities;
};

Frame frame_of(std::span<const Zero> roots) {
  constexpr slong kGuardBits = 128;
  Frame frame;
  for (const Zero& root : roots) {
    frame.bits = std::max(frame.bits, acb_bits(root.value.get()) + kGuardBits);
  }
  for (const Zero& root : roots) {
    acb_add(frame.centre.get(), frame.centre.get(), root.value.get(), frame.bits);
  }
  acb_div_ui(frame.centre.get(), frame.centre.get(), roots.size(), frame.bits);
  acb_get_mid(frame.centre.get(), frame.centre.get());
  std::vector<Ball> offsets;
  long double spread = 0;
  for (const Zero& root : roots) {
    offsets.push_back(subtract(root.value, frame.centre, frame.bits));
    spread = std::max(spread, rough_abs(to_wide(offsets.back())));
    frame.multiplicities.push_back(root.multiplicity);
  }
  frame.exponent = std::ilogb(spread);
  for (Ball& offset : offsets) {
    acb_mul_2exp_si(offset.get(), offset.get(), -frame.exponent);
    const Complex high = offset.to_complex();
    frame.high.push_back(high);
    frame.low.push_back(subtract(offset, Ball(high), kGuardBits).to_complex());
  }
  return frame;
}

/// A shortest spanning tree of the roots has one edge for each pole, and a pole tends to lie
/// beside each edge.
Points starts_between_roots(const Frame& frame) {
  // Off the edge, since the iteration cannot leave a line of symmetry.
  constexpr Complex kAside(1, 0.0625);
  struct Outsider {
    std::size_t root;
    std::size_t neighbour = 0;
    double distance = kInfinity;
  };
  std::vector<Outsider> outside;
  for (std::size_t root = 1; root < frame.high.size(); ++root) {
    outside.push_back({root});
  }
  Points starts;
  for (std::size_t joined = 0; !outside.empty();) {
    Outsider* nearest = &outside.front();
    double least = kInfinity;
    for (Outsider& other : outside) {
      const Complex edge = frame.high[other.root] - frame.high[joined];
      const double distance = edge.real() * edge.real() + edge.imag() * edge.imag();
      if (distance < other.distance) {
        other = {other.root, joined, distance};
      }
      if (other.distance < least) {
        least = other.distance;
        nearest = &other;
      }
    }
    joined = nearest->root;
    const double own = frame.multiplicities[joined];
    const double share = own / (own + frame.multiplicities[nearest->neighbour]);
    const Complex edge = frame.high[nearest->neighbour] - frame.high[joined];
    starts.push_back(frame.high[joined] + share * edge * kAside);
    *nearest = outside.back();
    outside.pop_back();
  }
  return starts;
}

struct RootSums {
  /// The sum of m / (z - root), its derivative, and the sum of its terms' sizes.
  Complex value;
  Complex slope;
  double size;
  /// The sum of 1 / (z - root).
  Complex unweighted;
  /// The sum of 1 / distance^2.
  double closeness;
};

BASINS_VECTOR_CLONES RootSums sum_over_roots(const Frame& frame, Complex z) {
  double value_re = 0;
  double value_im = 0;
  double slope_re = 0;
  double slope_im = 0;
  double unweighted_re = 0;
  double unweighted_im = 0;
  double size = 0;
  double closeness = 0;
  const double z_re = z.real();
  const double z_im = z.imag();
  const std::size_t count = frame.high.size();
#pragma omp simd reduction(+ : value_re, value_im, slope_re, slope_im, unweighted_re, \
                               unweighted_im, size, closeness)
  for (std::size_t k = 0; k < count; ++k) {
    const double x = (z_re - frame.high.re[k]) - frame.low.re[k];
    const double y = (z_im - frame.high.im[k]) - frame.low.im[k];
    const double scale = 1 / (x * x + y * y);
    const double re = x * scale;
    const double im = -y * scale;
    const double term_re = frame.multiplicities[k] * re;
    const double term_im = frame.multiplicities[k] * im;
    value_re += term_re;
    value_im += term_im;
    slope_re -= term_re * re - term_im * im;
    slope_im -= 2 * term_re * im;
    unweighted_re += re;
    unweighted_im += im;
    size += std::abs(term_re) + std::abs(term_im);
    closeness += scale;
  }
  return {
      {value_re, value_im}, {slope_re, slope_im}, size, {unweighted_re, unweighted_im}, closeness};
}

struct PoleSums {
  /// The sums of 1 / (z - pole) and of 1 / distance^2.
  Complex repulsion;
  double closeness;
};

BASINS_VECTOR_CLONES PoleSums sum_over_poles(const Points& poles, Complex z) {
  double re = 0;
  double im = 0;
  double closeness = 0;
  const double z_re = z.real();
  const double z_im = z.imag();
  const std::size_t count = poles.size();
#pragma omp simd reduction(+ : re, im, closeness)
  for (std::size_t k = 0; k < count; ++k) {
    const double x = z_re - poles.re[k];
    const double y = z_im - poles.im[k];
    const double scale = 1 / (x * x + y * y);
    re += x * scale;
    im -= y * scale;
    closeness += scale;
  }
  return {{re, im}, closeness};
}

double taxicab(Complex z) {
  return std::abs(z.real()) + std::abs(z.imag());
}

struct Step {
  /// The pole is from + change, which keeps more digits than their rounded sum.
  Complex from;
  Complex change;
  /// What rounding and the iteration leave wrong after the step.
  double rounding_error;
  double remaining_error;
  /// A lower bound of the distance to the nearest root or pole.
  double clearance;

  [[nodiscard]] double error() const { return rounding_error + remaining_error; }
  [[nodiscard]] bool is_accurate() const { return error() < kTolerance * clearance; }
};

/// The sum of m / (z - root) with eleven more bits, at several times the cost.
Complex careful_sum(const Frame& frame, Complex z) {
  Wide sum;
  for (std::size_t k = 0; k < frame.high.size(); ++k) {
    const Wide difference = (Wide(z) - Wide(frame.high[k])) - Wide(frame.low[k]);
    sum += reciprocal(difference) * static_cast<long double>(frame.multiplicities[k]);
  }
  return Complex(sum);
}

enum class Care : bool { kQuick, kCareful };

Step take_step(const Frame& frame, Points& poles, std::size_t index, Care care) {
  constexpr double kFarAway = 1e100;
  const Complex z = poles[index];
  poles.set(index, kFarAway);
  const PoleSums others = sum_over_poles(poles, z);
  RootSums sums = sum_over_roots(frame, z);
  double epsilon = kEpsilon;
  if (care == Care::kCareful) {
    sums.value = careful_sum(frame, z);
    epsilon = static_cast<double>(std::numeric_limits<long double>::epsilon());
  }
  const Complex change =
      -sums.value / (sums.slope + sums.value * (sums.unweighted - others.repulsion));
  poles.set(index, z + change);
  const double clearance = 1 / std::sqrt(sums.closeness + others.closeness);
  const double length = taxicab(change);
  // No worse than Newton's step, whose error is quadratic.
  const double curvature = taxicab(sums.unweighted - others.repulsion) + 1 / clearance;
  return {z, change, epsilon * sums.size / taxicab(sums.slope), length * length * curvature,
          clearance};
}

}  // namespace

std::optional<std::vector<Zero>> quick_poles(std::span<const Zero> roots,
                                             const std::stop_token& stop) {
  const Frame frame = frame_of(roots);
  Points poles = starts_between_roots(frame);
  std::vector<Step> steps(poles.size());
  std::vector<std::size_t> moving(poles.size());
  std::iota(moving.begin(), moving.end(), 0);
  for (int sweep = 0; sweep < kMaxSweeps && !moving.empty(); ++sweep) {
    throw_if_stopped(stop);
    std::erase_if(moving, [&](std::size_t index) {
      const Step& step = steps[index] = take_step(frame, poles, index, Care::kQuick);
      // Written so that a step that is not a number ends the iteration too.
      return !(step.remaining_error > kEpsilon * step.clearance &&
               taxicab(step.change) > step.rounding_error);
    });
  }
  std::vector<Zero> zeros;
  zeros.reserve(steps.size());
  for (std::size_t index = 0; index < steps.size(); ++index) {
    const Step step =
        steps[index].is_accurate() ? steps[index] : take_step(frame, poles, index, Care::kCareful);
    if (!step.is_accurate()) {
      return std::nullopt;
    }
    Ball pole = add(Ball(step.from), Ball(step.change), frame.bits);
    widen(pole, 2 * step.error());
    zeros.push_back({add(times_power_of_two(pole, frame.exponent), frame.centre, frame.bits)});
  }
  return zeros;
}

}  // namespace basins
