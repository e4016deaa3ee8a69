#include "compute/plan/root_dynamics.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "compute/plan/host_tape.h"

namespace basins {
namespace {

bool attracts(std::complex<double> multiplier) {
  return std::norm(multiplier) < kernel::kShrinking;
}

/// The greatest distance below `largest` at which double gets f/f' or the step wrong, or zero.
double radius_of_noise(const ProvedRoot& root, std::complex<double> multiplier,
                       const LinkedProgram<double>& program, double largest) {
  constexpr int kOctaves = 60;
  constexpr double kShareOfPlace = 0x1p-40;
  const std::complex<double> place = root.place.to_complex();
  for (int octave = 0; octave < kOctaves; ++octave) {
    const double radius = std::ldexp(largest, -octave);
    if (radius < kShareOfPlace * std::abs(place)) {
      break;
    }
    const auto is_wrong = [&](double angle) {
      const std::complex<double> offset = std::polar(radius, angle);
      const NewtonData data = newton_data(program, place + offset);
      const bool has_memory = program.code->state_size > 1;
      return !(std::abs(data.correction * root.exponent / offset - 1.0) < 0.1 &&
               (has_memory || std::abs((data.next - place) / offset - multiplier) < 0.2));
    };
    if (std::ranges::any_of(std::array{0.4, 1.9}, is_wrong)) {
      return radius;
    }
  }
  return 0;
}

}  // namespace

RootDynamics dynamics_at(std::span<const ProvedRoot> roots, const Prover& prover) {
  constexpr double kBelowOne = 1 - 1e-9;
  RootDynamics dynamics{.keeps_roots = roots.empty(), .may_attract = roots.empty()};
  for (auto root = roots.begin(); root != roots.end(); ++root) {
    if (std::ranges::find(roots.begin(), root, root->exponent, &ProvedRoot::exponent) != root) {
      continue;
    }
    const std::optional<std::complex<double>> multiplier = prover.multiplier_at(*root);
    dynamics.keeps_roots = dynamics.keeps_roots || multiplier;
    dynamics.may_attract =
        dynamics.may_attract || (multiplier && std::abs(*multiplier) < kBelowOne);
    if (multiplier && attracts(*multiplier)) {
      dynamics.attracts = true;
      dynamics.slowest_rate = std::max(dynamics.slowest_rate, std::abs(*multiplier));
    }
  }
  return dynamics;
}

std::vector<std::pair<std::complex<double>, double>> traps_at(std::span<const ProvedRoot> roots,
                                                              const Prover& prover,
                                                              const LinkedProgram<double>& program,
                                                              double closeness) {
  // By this many bits f stands above its rounding error where the model takes over.
  constexpr double kClearBits = 10;
  std::vector<std::pair<std::complex<double>, double>> entries;
  for (const ProvedRoot& root : roots) {
    const auto multiplier = root.exponent == 1.0 ? std::nullopt : prover.multiplier_at(root);
    if (!multiplier || !attracts(*multiplier)) {
      continue;
    }
    const double by_rule = 4 * std::abs(root.exponent) * closeness;
    const double largest = std::min(root.radius / 8, 64 * by_rule);
    const double model = std::min(radius_of_noise(root, *multiplier, program, largest) *
                                      std::exp2(kClearBits / std::max(root.exponent.real(), 1.0)),
                                  largest);
    const double trap = std::max(std::min(by_rule, root.radius / 2), model);
    entries.insert(
        entries.end(),
        {{root.place.to_complex(), trap * trap}, {*multiplier, model * model}, {root.exponent, 0}});
  }
  return entries;
}

}  // namespace basins
