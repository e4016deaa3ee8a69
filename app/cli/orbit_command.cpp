#include "app/cli/command.h"
#include "app/cli/console.h"
#include "app/cli/scene_options.h"
#include "base/formatted.h"
#include "compute/measures/analysis/digits.h"
#include "compute/measures/analysis/fate.h"
#include "compute/scenes/scene/scene_iteration.h"

namespace basins {
namespace {

void print_orbit(const Arguments& arguments) {
  if (!arguments.has("--start")) {
    throw InputError("orbit needs a starting point, such as --start 0.3+0.4i");
  }
  const DecimalComplex start = arguments.read("--start", DecimalComplex::parse);
  // No pixels are computed, but scripts pass the same options to every command.
  requested_device(arguments);
  Arguments of_scene = arguments;
  of_scene.set("--start", {});
  const RequestedScene request = requested_scene(of_scene);
  const Iteration iteration = iteration_of(request.scene, request.formula);

  const int digits =
      arguments.has("--digits") ? arguments.read("--digits", parse_whole_number) : kPrintedDigits;
  if (digits < 1 || digits > kMaxPrintedDigits) {
    throw InputError(formatted("--digits must be from 1 to {}, not {}", kMaxPrintedDigits, digits));
  }
  const auto print = [&](int k, const Ball& iterate) {
    const DecimalComplex z = printed_digits(iterate, digits);
    print_line(formatted("{} {} {}", k, z.re.to_string(), z.im.to_string()));
  };
  const OrbitEnd end =
      follow_orbit(iteration, request.scene, start, print, {}, kMaxStepLimit, digits);
  flush_output();
  print_message(
      formatted("at step {} {}", end.steps, fate_in_words(end, iteration, RootNaming::kInFull)));
}

}  // namespace

Command orbit_command() {
  return {
      .name = "orbit",
      .summary = "Print the iterates from one starting point as 'k re im'",
      .examples =
          {"basins orbit --start 0.3+0.4i", "basins orbit --formula \"z^3 - 2z + 2\" --start 0.1",
           "basins orbit --coeffs 1,1,1,-1 --start 3 --stop residual --tolerance 0.0031623"},
      .options = scene_options(
          {{"--start", "Z", "The first iterate"},
           {"--digits", "N",
            "Print N right digits, and go on until the orbit is a root to N digits (default: 17)"},
           device_option()}),
      .run = print_orbit,
  };
}

}  // namespace basins
