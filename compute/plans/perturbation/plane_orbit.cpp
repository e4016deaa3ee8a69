#include "compute/plans/perturbation/plane_orbit.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/errors.h"

namespace basins {
namespace {

using kernel::EscapeRule;
using kernel::StopRule;

/// Of the terms that a step leaves out, over those that it takes.
constexpr double kLog2Tail = -22;
/// The share of the way to a singularity, or to the edge of a rule, that an orbit may stray.
constexpr double kLog2Share = -2;

/// Within it, each of the last two terms is below the tail of an earlier one.
double log2_radius_of_series(const StepExpansion& step) {
  double radius = kLog2OfInfinity;
  for (int late = kernel::kTaylorTerms + 1; late <= StepExpansion::kTerms; ++late) {
    if (is_zero(step.by_iterate.at(late))) {
      continue;
    }
    double widest = kLog2OfZero;
    for (int early = 1; early <= kernel::kTaylorTerms; ++early) {
      const double room =
          kLog2Tail + log2_size(step.by_iterate.at(early)) - log2_size(step.by_iterate.at(late));
      widest = std::max(widest, room / (late - early));
    }
    radius = std::min(radius, widest);
  }
  return radius;
}

class Follower {
 public:
  Follower(const PlaneLoop& loop, double log2_disc, Ball start, WideNumber slope)
      : loop_(loop),
        log2_disc_(log2_disc),
        start_(std::move(start)),
        derivative_(slope),
        log2_image_(log2_size(derivative_) + log2_disc),
        orbit_{.start_slope = slope} {}

  PlaneOrbit run(StepExpander& expander, const std::stop_token& stop) && {
    for (Ball z = start_;; throw_if_stopped(stop)) {
      orbit_.rows.push_back({to_wide(z), to_wide(subtract(z, start_, 2 * FLINT_BITS))});
      if (has_come_back() || has_escaped() || orbit_.rows.size() > kMostReferenceSteps) {
        break;
      }
      const std::optional<StepExpansion> step = expander.step(z);
      if (!step || !take(*step, subtract(step->next, z, 2 * FLINT_BITS).log2_abs()) ||
          is_captured() || has_settled()) {
        break;
      }
      z = step->next;
    }
    if (first_stop_ && *first_stop_ < latest()) {
      // No end is in sight for the orbits that may meet the rule there.
      orbit_.rows.resize(*first_stop_ + 1);
      orbit_.comes_back = false;
    }
    // An orbit that has settled near the start must not be sent round again.
    orbit_.log2_joining = std::min(orbit_.rows.front().log2_radius - 0.5, log2_settled_ - 1);
    orbit_.rows.back().log2_radius = kLog2OfZero;
    return std::move(orbit_);
  }

 private:
  using Row = PlaneOrbit::Row;

  [[nodiscard]] std::size_t latest() const { return orbit_.rows.size() - 1; }
  [[nodiscard]] double log2_modulus(std::size_t n) const {
    return log2_size(orbit_.rows[n].iterate);
  }
  [[nodiscard]] double log2_slope(std::size_t n) const {
    return log2_size(orbit_.rows[n].by_iterate[1]);
  }
  [[nodiscard]] bool is_near_start(std::size_t n) const {
    return log2_size(orbit_.rows[n].from_start) < orbit_.rows.front().log2_radius;
  }

  /// From the iterate to the circle of escape, on either side.
  [[nodiscard]] double log2_margin_of_escape(std::size_t n) const {
    if (loop_.escape_rule == EscapeRule::kFleeing) {
      return kLog2OfInfinity;
    }
    const double octaves = std::min(log2_modulus(n) - loop_.log2_escape, 100.0);
    return loop_.log2_escape + std::log2(std::abs(std::exp2(octaves) - 1));
  }

  /// How far an orbit may stray before the measure of the user's rule changes much.
  double log2_margin_of_rule(const StepExpansion& step, double log2_step) {
    const double correction = step.log2_f - step.log2_derivative;
    const double of_iterate = loop_.rule == StopRule::kResidual ? step.log2_f : correction;
    const double measure = loop_.rule == StopRule::kStep ? log2_step : of_iterate;
    if (!first_stop_ && measure < loop_.log2_tolerance + 2) {
      first_stop_ = latest();
    }
    return loop_.rule == StopRule::kStep
               ? log2_step - std::max(log2_size(step.by_iterate[1]), 0.0) - 1
               : correction;
  }

  /// Returns false if the step is not linear enough in dc.
  bool take(const StepExpansion& step, double log2_step) {
    constexpr double kLog2ErrorOfImage = -18;
    const double second = log2_size(step.by_iterate[2]);
    const double bend = log2_size(step.by_parameter[2]);
    // At a pole that moves with c, the mixed term is the geometric mean of the other two.
    const double error =
        log2_disc_ + std::max(bend + log2_disc_, 1 + 0.5 * (second + bend) + log2_image_);
    derivative_ = mul_add(step.by_iterate[1], derivative_, step.by_parameter[1]);
    log2_image_ = std::max(log2_size(derivative_) + log2_disc_, second + 2 * log2_image_);

    double margin = std::min({step.log2_clearance, log2_margin_of_escape(latest()),
                              std::max(log2_modulus(latest()), loop_.log2_length)});
    if (loop_.rule != StopRule::kAuto && !first_stop_) {
      margin = std::min(margin, log2_margin_of_rule(step, log2_step));
    }
    Row& row = orbit_.rows.back();
    row.by_parameter = step.by_parameter[1];
    row.by_iterate = step.by_iterate;
    row.log2_radius = std::min(log2_radius_of_series(step), margin + kLog2Share);
    log2_steps_.push_back(log2_step);
    growth_ += latest() > 0 ? log2_slope(latest()) : 0;
    return error <= log2_image_ + kLog2ErrorOfImage;
  }

  bool has_come_back() {
    const double image = log2_size(derivative_ - orbit_.start_slope) + log2_disc_;
    orbit_.comes_back = latest() > 0 && log2_size(orbit_.rows.back().from_start) < image;
    return orbit_.comes_back;
  }

  bool is_captured() {
    constexpr double kLog2Contraction = -40;
    orbit_.comes_back = latest() > 0 && growth_ < kLog2Contraction && is_near_start(latest()) &&
                        log2_steps_.back() > loop_.log2_closeness;
    return orbit_.comes_back;
  }

  bool has_escaped() {
    const std::size_t flight = loop_.escape_rule == EscapeRule::kFleeing ? 5 : 1;
    const auto flees = [&](std::size_t n) {
      return log2_modulus(n) > loop_.log2_escape &&
             (flight == 1 || log2_modulus(n) > log2_modulus(n - 1) + std::log2(kernel::kFleeing));
    };
    std::size_t last = latest();
    while (last > 0 && flees(last)) {
      --last;
    }
    if (latest() - last < flight) {
      return false;
    }
    orbit_.rows.back().log2_radius =
        std::min(log2_margin_of_escape(latest()), log2_modulus(latest())) + kLog2Share;
    end_at(last);
    return true;
  }

  /// On a fixed point, or on a short cycle that keeps away from the start.
  bool has_settled() {
    constexpr std::size_t kLongestLap = 64;
    constexpr double kLog2Still = -16;
    const double still = loop_.log2_closeness + kLog2Still;
    if (log2_steps_.back() < still && log2_slope(latest()) < 0) {
      // The pixel loop counts the steps to the closeness.
      std::size_t last = latest();
      while (last > 0 && log2_steps_[last] < loop_.log2_closeness + 4) {
        --last;
      }
      log2_settled_ = log2_size(orbit_.rows.back().from_start);
      end_at(last);
      return true;
    }
    double growth = 0;
    for (std::size_t n = latest(); n > 0 && latest() - n < kLongestLap && !is_near_start(n); --n) {
      growth += log2_slope(n - 1);
      if (growth < 0 && n < latest() &&
          log2_size(orbit_.rows[n - 1].iterate - orbit_.rows.back().iterate) < still) {
        end_at(n - 1);
        return true;
      }
    }
    return false;
  }

  /// Cuts off the rows that show the orbit's end. The orbits that would stay with it all through
  /// them end alike.
  void end_at(std::size_t last) {
    last = std::min(last, first_stop_.value_or(last));
    double growth = 0;
    orbit_.log2_alike = kLog2OfInfinity;
    for (std::size_t n = last; n <= latest() && growth > loop_.log2_closeness - loop_.log2_length;
         ++n) {
      orbit_.log2_alike =
          std::min(orbit_.log2_alike, orbit_.rows[n].log2_radius + kLog2Share - growth);
      growth += log2_slope(n);
    }
    orbit_.rows.resize(last + 1);
  }

  const PlaneLoop& loop_;
  double log2_disc_;
  Ball start_;
  /// Of the next iterate by c, and the radius of the disc's image there.
  WideNumber derivative_;
  double log2_image_;
  /// log2 of the next iterate's derivative by the first.
  double growth_ = 0;
  std::vector<double> log2_steps_;
  /// The first row at which an orbit may meet the user's rule.
  std::optional<std::size_t> first_stop_;
  /// From the start to the point on which it has settled.
  double log2_settled_ = kLog2OfInfinity;
  PlaneOrbit orbit_;
};

}  // namespace

std::optional<PlaneOrbit> follow_plane_orbit(const PreciseIteration& iteration,
                                             const PlaneLoop& loop, const Disc& disc,
                                             const std::stop_token& stop) {
  // A step's rounding acts like a change of c, and must stay far below a pixel.
  constexpr double kGuardBits = 96;
  const double log2_disc = disc.radius.log2_abs();
  const double depth = std::max({disc.centre.log2_abs(), loop.log2_length, 0.0}) - log2_disc;
  StepExpander expander(iteration, disc.centre, static_cast<slong>(depth + kGuardBits));
  const std::optional<Series> start = expander.start();
  if (!start) {
    return std::nullopt;
  }
  // Near a value at which critical points meet, they are far from linear in dc.
  constexpr double kLog2MostBend = -16;
  const WideNumber slope = expander.term(*start, 1);
  if (log2_size(expander.term(*start, 2)) + log2_disc >
      std::max(log2_size(slope), 0.0) + kLog2MostBend) {
    return std::nullopt;
  }
  return Follower(loop, log2_disc, start->coefficient(0), slope).run(expander, stop);
}

}  // namespace basins
