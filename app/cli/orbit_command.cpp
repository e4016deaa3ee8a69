
#include "app/cli/command.h"
#include "app/cli/console.h"
#include "app/cli/scene_options.h"
#include "compute/analysis/digits.h"
#include "compute/analysis/orbit.h"
#include "compute/base/formatted.h"
#include "compute/scene/scene_iteration.h"

namespace basins {
namespace {

std::string root_in_words(const SolvedPolynomial& solved, std::size_t index) {
  const DecimalComplex root = printed_digits(solved.polynomial, solved.roots[index]);
  return formatted("root {} ({})", index, root.to_string());
}

std::string fate_in_words(const OrbitEnd& end, const Iteration& iteration) {
  using Fate = OrbitEnd::Fate;
  const std::optional<SolvedPolynomial>& solved = iteration.formula->solved;
  const std::string root = solved ? root_in_words(*solved, end.nearest_root) : "a root";
  const std::string nearest = solved ? ", nearest to " + root : "";
  switch (end.fate) {
    case Fate::kRoot:
      return "the orbit is at " + root;
    case Fate::kStopRule:
      return "the stop rule is met" + nearest;
    case Fate::kEscaped:
      return "the orbit escapes to infinity";
    case Fate::kCycle:
      if (end.period == 1) {
        return "the orbit is at a fixed point that is not a root";
      }
      return formatted("the orbit is in a cycle of period {}, and reaches no root", end.period);
    case Fate::kPole:
      return solved && iteration.is_newton
                 ? "the orbit is at a pole: f' is zero there, so it has no next step"
                 : "the orbit is at a singularity of the formula or the method, so it has no next "
                   "step";
    case Fate::kOutOfSteps:
      return "the limit on steps is reached" + nearest;
    case Fate::kOutOfPrecision:
      break;
  }
  return "the orbit is still chaotic; a larger --max-steps follows it further";
}

void print_orbit(const Arguments& arguments) {
  if (!arguments.has("--start")) {
    throw InputError("orbit needs a starting point, such as --start 0.3+0.4i");
  }
  const DecimalComplex start = arguments.read("--start", DecimalComplex::parse);
  // No pixels are computed, but scripts pass the same options to every command.
  requested_device(arguments);
  Planner planner;
  const RequestedScene request = requested_scene(arguments, planner);
  const Iteration iteration = iteration_of(request.scene, request.formula);

  const OrbitEnd end =
      follow_orbit(iteration, request.scene, start, [](int k, const Ball& iterate) {
        const DecimalComplex z = printed_digits(iterate);
        print_line(formatted("{} {} {}", k, z.re.to_string(), z.im.to_string()));
      });
  flush_output();
  print_message(formatted("at step {} {}", end.steps, fate_in_words(end, iteration)));
}

}  // namespace

Command orbit_command() {
  return {
      .name = "orbit",
      .summary = "Print the iterates from one starting point as 'k re im'",
      .examples =
          {"basins orbit --start 0.3+0.4i", "basins orbit --formula \"z^3 - 2z + 2\" --start 0.1",
           "basins orbit --coeffs 1,1,1,-1 --start 3 --stop residual --tolerance 0.0031623"},
      .options = scene_options({{"--start", "Z", "The first iterate"}, device_option()}),
      .run = print_orbit,
  };
}

}  // namespace basins
