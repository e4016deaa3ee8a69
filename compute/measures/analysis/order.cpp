#include "compute/measures/analysis/order.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "base/formatted.h"
#include "compute/formulas/limit/ball_sizes.h"
#include "compute/formulas/limit/prover.h"
#include "compute/formulas/tape/ball_orbit.h"
#include "compute/formulas/tape/lowering.h"
#include "compute/measures/analysis/fate.h"
#include "compute/measures/analysis/orbit.h"

namespace basins {
namespace {

/// Multiplies a power of the distance from the root. No two of its derivatives there are related,
/// and it is of about size 1.
constexpr std::string_view kCofactor =
    "0.03z^7 - 0.05i z^6 + 0.11z^5 + (0.07 + 0.13i)z^4 - 0.17z^3 + 0.19i z^2 + 0.23z + 1.1 - 0.29i";
/// For a multiple root all is real and positive, since methods for those take m-th roots of
/// quotients, and mean the positive one.
constexpr std::string_view kRealCofactor =
    "0.03z^7 + 0.05z^6 + 0.11z^5 + 0.07z^4 + 0.17z^3 + 0.19z^2 + 0.23z + 1.1";
constexpr int kMostMultiplicity = 6;
/// Only a linear method takes this many steps without using up its precision.
constexpr std::size_t kMaxSteps = 32;

struct Errors {
  std::vector<double> log2;
  bool ran_out_of_bits = false;
};

/// An orbit that is close to its root after so many steps.
struct Approach {
  DecimalComplex start;
  int steps_before = 0;
};

/// For as long as `bits` resolves them. An error is measured by Newton's correction, which near a
/// root is a fixed share of it. So the root need not be known.
Errors errors_of(const Iteration& iteration, const Approach& approach, slong bits) {
  constexpr double kRightBitsOfError = 20;
  constexpr double kLog2Away = 10;
  const BallOrbit orbit(iteration, bits);
  BallOrbit::State state = orbit.start(midpoint(approach.start.to_ball(bits)));
  for (int k = 0; k < approach.steps_before; ++k) {
    state = orbit.step(midpoints(std::move(state)));
  }
  Errors errors;
  while (errors.log2.size() <= kMaxSteps) {
    const double log2_rounding = log2_radius(state.front());
    const std::vector<Ball> outputs = orbit.outputs(midpoints(state));
    const Ball error = divide(outputs[IterationCode::kFOutput],
                              outputs[IterationCode::kDerivativeOutput], FLINT_BITS);
    if (!has_value(error) ||
        !(std::max(log2_radius(error), log2_rounding) < error.log2_abs() - kRightBitsOfError)) {
      errors.ran_out_of_bits = true;
      break;
    }
    errors.log2.push_back(error.log2_abs());
    if (errors.log2.back() > errors.log2.front() + kLog2Away) {
      break;
    }
    std::copy_n(outputs.begin() + IterationCode::kFirstStateOutput, state.size(), state.begin());
  }
  return errors;
}

std::optional<double> order_from(const Errors& errors) {
  const std::size_t count = errors.log2.size();
  // How many bits were gained over some steps that end `before` steps from the last.
  const auto gain = [&](std::size_t steps, std::size_t before) {
    return errors.log2[count - 1 - before - steps] - errors.log2[count - 1 - before];
  };
  if (count > kMaxSteps) {
    // A false fixed point beside the root shows as a gain that dwindles.
    constexpr std::size_t kSpan = 8;
    constexpr double kLeastGain = 1e-3;
    const double ratio = gain(kSpan, 0) / gain(kSpan, kSpan);
    if (!(gain(kSpan, 0) > kLeastGain && ratio > 0.5)) {
      return std::nullopt;
    }
    return std::max(std::pow(ratio, 1.0 / kSpan), 1.0);
  }
  if (!errors.ran_out_of_bits || count < 3 || gain(1, 0) < 1 || gain(1, 1) < 1) {
    return std::nullopt;
  }
  return gain(1, 0) / gain(1, 1);
}

std::optional<MeasuredOrder> order_near(const Iteration& iteration, const Approach& approach,
                                        int evaluations, int multiplicity) {
  constexpr slong kFirstBits = 2048;
  constexpr double kLog2Steep = -64;
  constexpr slong kUsualBits = 32768;
  // Three errors of a method of order 200 take this many.
  constexpr slong kLastBits = 16 * kUsualBits;
  // A long method gets less precision, so that it takes no longer.
  constexpr slong kMostWork = 200 * kUsualBits;
  const slong usual_bits = std::min(kUsualBits, kMostWork / std::ssize(iteration.code->step.code));
  // With memory, the ratio of the gains takes more steps to settle.
  const std::size_t wanted = iteration.code->has_memory() ? 11 : 3;
  Errors errors = errors_of(iteration, approach, kFirstBits);
  for (slong bits = 4 * kFirstBits; errors.ran_out_of_bits && errors.log2.size() < wanted;
       bits *= 4) {
    // Only a step that has gained many bits shows that more would help.
    const bool is_steep =
        !errors.log2.empty() && errors.log2.size() < 3 && errors.log2.back() < kLog2Steep;
    if (bits > (is_steep ? kLastBits : usual_bits)) {
      break;
    }
    errors = errors_of(iteration, approach, bits);
  }
  const std::optional<double> order = order_from(errors);
  if (!order) {
    return std::nullopt;
  }
  return MeasuredOrder{*order, std::pow(*order, 1.0 / std::max(evaluations, 1)), multiplicity};
}

}  // namespace

std::optional<MeasuredOrder> measure_order(const Method& method, const Parameters& parameters) {
  constexpr double kSuperlinear = 1.05;
  static const auto kFormulas = [] {
    std::array<std::shared_ptr<const Formula>, kMostMultiplicity> formulas;
    for (std::size_t k = 0; k < formulas.size(); ++k) {
      formulas.at(k) = read_formula(k == 0 ? formatted("(z - 0.75 - 0.5i)({})", kCofactor)
                                           : formatted("(z - 0.75)^{} ({})", k + 1, kRealCofactor));
    }
    return formulas;
  }();
  const auto at = [&](int multiplicity) {
    const DecimalComplex start =
        DecimalComplex::parse(multiplicity == 1 ? "0.75083+0.50047i" : "0.751");
    return order_near(lower(method, kFormulas.at(multiplicity - 1), parameters), {start},
                      method.evaluations, multiplicity);
  };
  const std::optional<MeasuredOrder> at_simple = at(1);
  for (int multiplicity = 2;
       multiplicity <= kMostMultiplicity && !(at_simple && at_simple->order > kSuperlinear);
       ++multiplicity) {
    if (const std::optional<MeasuredOrder> measured = at(multiplicity);
        measured && measured->order > kSuperlinear) {
      return measured;
    }
  }
  return at_simple;
}

std::optional<MeasuredOrder> measure_order_from(const Iteration& iteration,
                                                const DecimalComplex& start, int evaluations) {
  constexpr double kCloseShare = 1e-3;
  std::vector<Ball> iterates;
  const OrbitEnd end =
      follow_orbit(iteration, Scene(), start, [&](int, const Ball& z) { iterates.push_back(z); });
  const auto root =
      end.outcome == kernel::kRoot ? Prover(iteration).root_near(end.limit) : std::nullopt;
  if (!root) {
    throw InputError(formatted("from {} {}", start.to_string(),
                               fate_in_words(end, iteration, RootNaming::kInFull)));
  }
  const double length = std::min(root->radius, std::exp2(std::max(root->place.log2_abs(), 0.0)));
  while (!iterates.empty() &&
         log2_gap(iterates.back(), root->place) < std::log2(kCloseShare * length)) {
    iterates.pop_back();
  }
  return order_near(iteration, {start, static_cast<int>(iterates.size())}, evaluations,
                    root->multiplicity);
}

}  // namespace basins
