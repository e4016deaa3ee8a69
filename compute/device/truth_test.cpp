// Sampled pixels of 4K frames against a plain multi-precision loop: root and step count.

#include <cmath>
#include <optional>
#include <random>
#include <vector>

#include "compute/base/formatted.h"
#include "compute/device/every_backend_test.h"
#include "compute/formula/polynomial_text.h"
#include "compute/plan/planner.h"

namespace basins {
namespace {

constexpr Size k4K{3840, 2160};

struct Fate {
  int root = -1;
  int steps = 0;

  bool operator==(const Fate&) const = default;
};

/// Newton's method by Horner's rule on the coefficients, sharing nothing with the kernel but the
/// tolerance that the plan chose.
class PlainLoop {
 public:
  PlainLoop(const FramePlan& plan, slong bits)
      : solved_(plan.formula->solved.value()),
        bits_(bits),
        coefficients_(solved_.polynomial.coefficients(bits)),
        log2_tolerance_(
            std::visit(
                [](const auto& linked) -> double { return linked.program.stop.log2_tolerance / 2; },
                plan.quick) +
            std::log2(std::abs(plan.key.scale))),
        most_steps_(2000 + static_cast<int>(4 * bits) * solved_.polynomial.degree()) {}

  [[nodiscard]] Fate from(const DecimalComplex& start) const {
    Ball z = start.to_ball(bits_);
    Ball earlier = z;
    for (int steps = 1; steps <= most_steps_; ++steps) {
      const Ball step = step_at(z);
      z = subtract(z, step, bits_);
      acb_get_mid(z.get(), z.get());
      if (step.log2_abs() < log2_tolerance_) {
        return {nearest_root(z), steps};
      }
      if (acb_equal(z.get(), earlier.get()) != 0) {
        break;
      }
      earlier = (steps & (steps - 1)) == 0 ? z : earlier;
    }
    return {};
  }

 private:
  [[nodiscard]] Ball step_at(const Ball& z) const {
    Ball f;
    Ball derivative;
    for (auto k = coefficients_.size(); k-- > 0;) {
      derivative = add(multiply(derivative, z, bits_), f, bits_);
      f = add(multiply(f, z, bits_), coefficients_[k], bits_);
    }
    return divide(f, derivative, bits_);
  }

  [[nodiscard]] int nearest_root(const Ball& z) const {
    const auto nearest = std::ranges::min_element(solved_.roots, {}, [&](const Zero& root) {
      return subtract(z, root.value, bits_).log2_abs();
    });
    return static_cast<int>(nearest - solved_.roots.begin());
  }

  const SolvedPolynomial& solved_;
  slong bits_;
  std::vector<Ball> coefficients_;
  double log2_tolerance_;
  int most_steps_;
};

class Truth : public EveryBackend {
 protected:
  /// A pixel may differ only if the true result changes within 1/32 pixel of it.
  void expect_true_pixels(const Scene& scene, int count) {
    constexpr double kSlack = 1.0 / 32;
    const FramePlan plan = Planner().plan(scene);
    const double depth = std::max(-scene.view.width.log10_abs(), 0.0);
    const PlainLoop loop(plan, 320 + static_cast<slong>(3.4 * depth));
    int excused = 0;
    for (int k = 0; k < count; ++k) {
      const int x = static_cast<int>(random_() % scene.size.width);
      const int y = static_cast<int>(random_() % scene.size.height);
      const auto truth_at = [&](double right, double down) {
        return loop.from(exact_point(scene, x + right, y + down));
      };
      PixelResult result;
      backend().trace(plan, {x, y, 1, 1}, {&result, 1});
      const Fate found{result.root, result.root < 0 ? 0 : result.steps};
      const Fate truth = truth_at(0, 0);
      if (found != truth) {
        ASSERT_TRUE(truth_at(kSlack, 0) != truth || truth_at(-kSlack, 0) != truth ||
                    truth_at(0, kSlack) != truth || truth_at(0, -kSlack) != truth)
            << formatted("{} at {}, {} of {}: root {} in {} steps, not root {} in {}",
                         scene.formula, x, y, scene.view.width.to_string(), found.root, found.steps,
                         truth.root, truth.steps);
        ++excused;
      }
    }
    EXPECT_LE(excused, 1 + count / 10) << scene.formula;
  }

  double uniform(double low, double high) {
    return std::uniform_real_distribution(low, high)(random_);
  }

 private:
  static DecimalComplex exact_point(const Scene& scene, double x, double y) {
    const Size size = scene.size;
    const Decimal right((x + 0.5 - 0.5 * size.width) / size.width);
    const Decimal up((0.5 * size.height - y - 0.5) / size.width);
    return scene.view.center + DecimalComplex{right * scene.view.width, up * scene.view.width};
  }

  std::mt19937 random_{7};
};
INSTANTIATE_TEST_SUITE_P(On, Truth, EveryBackend::both_devices(), EveryBackend::name_of);

TEST_P(Truth, OrdinaryPolynomials) {
  for (const char* formula :
       {"z^2+1", "z^3-1", "z^8-1", "z^3-2z+2", "z^5+(2-i)z^2-3iz+1", "z^8+15z^4-16"}) {
    expect_true_pixels(scene_of(formula, "0.013+0.007i", "4", k4K), 150);
  }
}

TEST_P(Truth, MultipleRootsAndPoles) {
  for (const char* formula :
       {"z^4-2z^3+2z-1", "(z-1)^9(z+i)^2(z+1)", "z^12+z^6-1", "z^9+0.001z-1"}) {
    expect_true_pixels(scene_of(formula, "0.013+0.007i", "3", k4K), 40);
  }
}

TEST_P(Truth, HighDegree) {
  expect_true_pixels(scene_of("z^40-1", "0.5", "1.2", k4K), 12);
}

TEST_P(Truth, ClustersAndMixedScales) {
  for (const char* formula : {"(z-1)(z-1.001)(z+1)", "(z-1)(z-1.00000001)(z+1-0.5i)(z+i)",
                              "(z-1)(z-1-1e-25)(z+1)", "(z-1e-20)(z+1e-20i)(z-1)(z-1e12i)"}) {
    expect_true_pixels(scene_of(formula, "0.013+0.007i", "4", k4K), 40);
  }
  expect_true_pixels(scene_of("(z-1e-20)(z+1e-20i)(z-3e-20)(z-1)", "0", "1e-19", k4K), 40);
}

TEST_P(Truth, RootsOfAnySizeAndPlace) {
  expect_true_pixels(scene_of("z^3-2e-40z+2e-60", "0", "4e-20", k4K), 60);
  expect_true_pixels(scene_of("z^5+1e36z^2-1e60", "0", "4e12", k4K), 60);
  expect_true_pixels(scene_of("(z-1e9)^4+(z-1e9)-1", "1e9", "4", k4K), 60);
}

TEST_P(Truth, ViewsFarOutAndNearPoles) {
  expect_true_pixels(scene_of("z^4+z^3-i", "1e4", "1e5", k4K), 40);
  expect_true_pixels(scene_of("z^4+z^3-i", "0", "1e40", k4K), 20);
  expect_true_pixels(scene_of("z^4+z^3-i", "-0.75", "1e-7", k4K), 40);
  expect_true_pixels(scene_of("z^4+z^3-i", "0", "1e-5", k4K), 40);
}

TEST_P(Truth, EveryWidthDownToTheEndOfDouble) {
  for (int digits = 0; digits <= 10; ++digits) {
    const std::string width = formatted("1e-{}", digits);
    expect_true_pixels(scene_of("z^3-1", "0.53860867250797093+0.41720448374925120i", width, k4K),
                       60);
  }
}

TEST_P(Truth, RandomPolynomials) {
  for (int trial = 0; trial < 24; ++trial) {
    const int degree = 2 + trial;
    std::vector<std::string> coefficients;
    std::vector<WrittenRoot> roots;
    for (int k = 0; k <= degree; ++k) {
      const DecimalComplex value{Decimal(uniform(-1, 1)).rounded_to_digits(4),
                                 Decimal(uniform(-1, 1)).rounded_to_digits(4)};
      coefficients.push_back(value.to_string());
      roots.push_back({value, uniform(0, 1) < 0.1 ? 2 : 1});
    }
    const std::string formula =
        trial % 2 == 0 ? formula_with_coefficients(coefficients) : formula_with_roots(roots);
    const std::string width = formatted("{:.3f}", uniform(0.2, 5));
    expect_true_pixels(scene_of(formula, "0.1-0.2i", width, k4K), 20);
  }
}

TEST(Plan, UsesFloatWhereItIsRightAndDoubleElsewhere) {
  EXPECT_FALSE(Planner().plan(scene_of("z^8-1", "0", "4", k4K)).in_double);
  EXPECT_FALSE(Planner().plan(scene_of("(z-1000)^5+z-1001", "1000", "4", k4K)).in_double);
  EXPECT_TRUE(Planner().plan(scene_of("(z-1)(z-1.00000001)(z+1)", "0", "4", k4K)).in_double);
}

TEST(Plan, SaysWhenRootsAreDrawnAsACluster) {
  const Scene scene = scene_of("(z-1)(z-1-1e-30)(z+1)(z+1+1e-30)", "0", "4", k4K);
  const FramePlan plan = Planner().plan(scene);
  ASSERT_EQ(plan.notes.size(), 1);
  EXPECT_NE(plan.notes.front().find("cluster"), std::string::npos);
  EXPECT_EQ(plan.key.root_lines->size(), 3);
}

}  // namespace
}  // namespace basins
