#include "compute/plan/formula_survey.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "compute/plan/host_sample.h"
#include "compute/plan/host_tape.h"

namespace basins {
namespace {

/// Beyond this a formula is linear in all but name, and has no length of its own.
constexpr int kLargestOctave = 200;

/// About log2 of the distance from a root within which f' changes by less than a half.
int octave_of_linearity(const AnyProgram& program, std::complex<double> root) {
  const std::complex<double> at_root = newton_data(program, root).log_derivative;
  const auto is_linear = [&](int octave) {
    return std::ranges::all_of(std::array{0.4, 1.9}, [&](double angle) {
      const std::complex<double> z = root + std::polar(std::exp2(octave), angle);
      return std::abs(std::exp(newton_data(program, z).log_derivative - at_root) - 1.0) < 0.5;
    });
  };
  // Upwards, since f' may come back to its value further out.
  constexpr int kStride = 2;
  const double smallest = std::max(1e-12 * std::abs(root), 1e-70);
  int octave = kStride * static_cast<int>(std::floor(std::log2(smallest) / kStride));
  while (octave < kLargestOctave && is_linear(octave + kStride)) {
    octave += kStride;
  }
  return octave;
}

/// Rounding errors can make a multiple root look like a simple one with a tiny reach, but then the
/// corrections near it do not lead back to it.
bool is_simple(const AnyProgram& program, const FoundRoot& root, double reach) {
  // A multiple root is approached in steps as long as the way that is left.
  if (reach < std::max(16 * root.last_step, 1e-10 * std::abs(root.z))) {
    return false;
  }
  return std::ranges::all_of(std::array{0.4, 1.9}, [&](double angle) {
    const std::complex<double> offset = std::polar(reach / 64, angle);
    return std::abs(newton_data(program, root.z + offset).correction / offset - 1.0) < 0.1;
  });
}

}  // namespace

std::vector<std::complex<double>> trial_points() {
  constexpr double kGoldenAngle = 2.399963;
  std::vector<std::complex<double>> points(12);
  for (int k = 0; std::complex<double>& point : points) {
    point = std::polar(0.43 * std::pow(1.19, k), kGoldenAngle * k);
    ++k;
  }
  return points;
}

FormulaSurvey survey_formula(const AnyProgram& program) {
  FormulaSurvey survey;
  std::vector<int> octaves;
  for (const std::complex<double> start : trial_points()) {
    if (const std::optional<FoundRoot> root = find_root(program, start)) {
      survey.roots.push_back(root->z);
      const int octave = octave_of_linearity(program, root->z);
      if (!is_simple(program, *root, std::exp2(octave))) {
        survey.has_multiple_root = true;
      } else if (std::abs(octave) < kLargestOctave) {
        octaves.push_back(octave);
      }
    }
  }
  if (!octaves.empty()) {
    std::ranges::sort(octaves);
    const int median = octaves[octaves.size() / 2];
    survey.length = std::pow(16, std::trunc((median + 1.5) / 4));
  }
  return survey;
}

TrialSteps count_trial_steps(LinkedProgram<double> program, std::complex<double> origin,
                             std::complex<double> scale) {
  constexpr int kMostSteps = 300;
  program.program.entry = {.unit = 1, .iterate = {.terms = {{0, 0}, {1, 0}}, .count = 2}};
  program.program.stop.limit = kMostSteps;
  const std::vector<std::complex<double>> points = trial_points();
  const double share = 1 / static_cast<double>(points.size());
  TrialSteps steps{.typical = kMostSteps, .mean = 0};
  double arrivals = 0;
  double speeds = 0;
  for (const std::complex<double> point : points) {
    const HostSample orbit = sample_on_host(program, origin + scale * point);
    if (orbit.arrived()) {
      // A harmonic mean, which the odd long orbit hardly moves.
      speeds += 1 / orbit.smooth_steps;
      steps.typical = ++arrivals / speeds;
    }
    if (orbit.smooth_steps < kMostSteps) {
      steps.mean += share * orbit.smooth_steps;
    } else {
      steps.share_endless += share;
    }
  }
  return steps;
}

}  // namespace basins
