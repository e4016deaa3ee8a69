#pragma once

#include <cmath>
#include <numbers>
#include <random>
#include <vector>

#include "base/formatted.h"
#include "compute/backends/device/every_backend_test.h"
#include "compute/backends/passes/limit_labels.h"
#include "compute/formulas/tape/ball_evaluator.h"
#include "compute/plans/planner/planner.h"
#include "compute/scenes/scene/scene_iteration.h"

namespace basins {

inline constexpr Size k4K{3840, 2160};

struct Fate {
  bool arrived = false;
  int steps = 0;
  /// The root, or for a formula that is no polynomial the last iterate.
  std::complex<double> place;

  bool operator==(const Fate& other) const {
    const bool alike = steps == other.steps && std::abs(place - other.place) <= blur;
    return arrived == other.arrived && (!arrived || alike);
  }

  double blur = 0;
};

/// One orbit at a time at a fixed precision, sharing nothing with the kernel or the series but the
/// tolerance that the plan chose. Newton's method on a polynomial goes by Horner's rule.
class PlainLoop {
 public:
  PlainLoop(const Scene& scene, const FramePlan& plan, slong bits)
      : iteration_(iteration_of(scene, plan.formula)),
        bits_(bits),
        slots_(iteration_.slots(bits)),
        log2_tolerance_(plan.first_try.spec().constants.stop.log2_tolerance / 2 +
                        std::log2(std::abs(plan.key.scale))),
        settles_(plan.first_try.spec().constants.stop.rule == StopRule::kAuto) {
    const auto& solved = plan.formula->solved;
    if (solved && iteration_.is_newton) {
      coefficients_ = solved->polynomial.coefficients(bits);
    }
    const int degree = solved ? solved->polynomial.degree() : 1;
    most_steps_ = scene.max_steps.value_or(2000 + static_cast<int>(4 * bits) * degree);
  }

  [[nodiscard]] Fate from(const DecimalComplex& start) const {
    std::vector<Ball> state{start.to_ball(bits_)};
    std::ranges::move(evaluate(iteration_.code->start, *iteration_.formula, slots_, state, bits_),
                      std::back_inserter(state));
    Ball checkpoint = state[0];
    double last_correction = kLog2OfInfinity;
    for (int steps = 0; steps < most_steps_ && acb_is_finite(state[0].get()) != 0; ++steps) {
      const Ball z = state[0];
      const double correction = advance(state);
      if (settles_ && last_correction < log2_tolerance_ && correction < last_correction) {
        return fate_at(z, steps);
      }
      if (!settles_ && subtract(state[0], z, bits_).log2_abs() < log2_tolerance_) {
        return fate_at(state[0], steps + 1);
      }
      if (subtract(state[0], checkpoint, bits_).log2_abs() < 16.0 - static_cast<double>(bits_)) {
        break;
      }
      checkpoint = (steps & (steps + 1)) == 0 ? state[0] : checkpoint;
      last_correction = correction;
    }
    return {};
  }

  [[nodiscard]] Fate fate_of(const PixelResult& result) const {
    const auto& solved = iteration_.formula->solved;
    if (result.root < 0) {
      return {};
    }
    return solved ? Fate{true, result.steps, solved->roots[result.root].value.to_complex()}
                  : Fate{true, result.steps, result.z, 0.01};
  }

 private:
  /// Returns log2 |f/f'| at the old iterate.
  double advance(std::vector<Ball>& state) const {
    std::vector<Ball> outputs(2);
    if (coefficients_.empty()) {
      outputs = evaluate(iteration_.code->step, *iteration_.formula, slots_, state, bits_);
    } else {
      for (auto k = coefficients_.size(); k-- > 0;) {
        outputs[1] = add(multiply(outputs[1], state[0], bits_), outputs[0], bits_);
        outputs[0] = add(multiply(outputs[0], state[0], bits_), coefficients_[k], bits_);
      }
      outputs.push_back(subtract(state[0], divide(outputs[0], outputs[1], bits_), bits_));
    }
    for (std::size_t k = 0; k < state.size(); ++k) {
      state[k] = midpoint(outputs[IterationCode::kFirstStateOutput + k]);
    }
    return outputs[0].log2_abs() - outputs[1].log2_abs();
  }

  [[nodiscard]] Fate fate_at(const Ball& z, int steps) const {
    const auto& solved = iteration_.formula->solved;
    if (!solved) {
      return {true, steps, z.to_complex(), 0.01};
    }
    const auto nearest = std::ranges::min_element(solved->roots, {}, [&](const Zero& root) {
      return subtract(z, root.value, bits_).log2_abs();
    });
    return {true, steps, nearest->value.to_complex()};
  }

  Iteration iteration_;
  slong bits_;
  std::vector<Ball> slots_;
  double log2_tolerance_;
  bool settles_;
  std::vector<Ball> coefficients_;
  int most_steps_ = 0;
};

/// Holds sampled pixels against the plain loop: root and step count.
class TruthTest : public EveryBackend {
 protected:
  void expect_true_pixels(const Scene& scene, int count) {
    expect_true_pixels(scene, Planner().plan(scene), count);
  }

  /// A pixel may differ only if the true result changes within 1/32 pixel of it.
  void expect_true_pixels(const Scene& scene, const FramePlan& plan, int count) {
    constexpr double kSlack = 1.0 / 32;
    const double depth = std::max(-scene.view.width.log10_abs(), 0.0);
    const PlainLoop loop(scene, plan, 320 + static_cast<slong>(bits_per_digit * depth));
    int excused = 0;
    for (int k = 0; k < count; ++k) {
      const int x = static_cast<int>(random_() % scene.size.width);
      const int y = static_cast<int>(random_() % scene.size.height);
      const auto truth_at = [&](double right, double down) {
        return loop.from(exact_point(scene, x + right, y + down));
      };
      const Fate found = loop.fate_of(traced(plan, x, y));
      const Fate truth = truth_at(0, 0);
      if (found != truth) {
        ASSERT_TRUE(truth_at(kSlack, 0) != truth || truth_at(-kSlack, 0) != truth ||
                    truth_at(0, kSlack) != truth || truth_at(0, -kSlack) != truth)
            << formatted("{} by {} at {}, {} of {}: {}, not {}", scene.formula, scene.method, x, y,
                         scene.view.width.to_string(), text_of(found), text_of(truth));
        ++excused;
      }
    }
    EXPECT_LE(excused, 1 + count / 10) << scene.formula;
  }

  double uniform(double low, double high) {
    return std::uniform_real_distribution(low, high)(random_);
  }

  PixelResult traced(const FramePlan& plan, int x, int y) {
    kernel::RawResult result{};
    backend_for(plan).trace(plan, {x, y, 1, 1}, {&result, 1}, {});
    return user_result(plan.key, result);
  }

  /// The plain loop needs more where a formula cancels, or a view folds.
  double bits_per_digit = 3.4;

 private:
  static std::string text_of(const Fate& fate) {
    return fate.arrived ? formatted("{:.4}{:+.4}i in {} steps", fate.place.real(),
                                    fate.place.imag(), fate.steps)
                        : "no root";
  }

  static DecimalComplex exact_point(const Scene& scene, double x, double y) {
    const Size size = scene.size;
    const auto& [centre, width, degrees, projection] = scene.view;
    std::complex<double> share(x + 0.5 - 0.5 * size.width, 0.5 * size.height - y - 0.5);
    share *= std::polar(1.0 / size.width, degrees * std::numbers::pi / 180);
    if (projection == Projection::kSphere) {
      share /= 1 + std::sqrt(1 - std::norm(share * width.to_double()));
    }
    const DecimalComplex offset{Decimal(share.real()) * width, Decimal(share.imag()) * width};
    if (projection == Projection::kPlane) {
      return centre + offset;
    }
    constexpr slong kBits = 2000;
    const Ball one(1.0);
    const Ball sum = (centre + offset).to_ball(kBits);
    const Ball conjugate = DecimalComplex{centre.re, -centre.im}.to_ball(kBits);
    const Ball below = subtract(one, multiply(conjugate, offset.to_ball(kBits), kBits), kBits);
    return DecimalComplex::from_ball(
        projection == Projection::kSphere ? divide(sum, below, kBits) : divide(one, sum, kBits),
        -kBits / 4);
  }

  std::mt19937 random_{7};
};

}  // namespace basins
