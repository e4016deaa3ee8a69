#include <tbb/parallel_for.h>

#include <array>
#include <complex>
#include <ranges>
#include <string_view>

#include "app/bench/painter.h"
#include "app/bench/tables.h"
#include "app/bench/timing.h"
#include "base/formatted.h"
#include "base/stopwatch.h"
#include "compute/backends/device/device.h"
#include "compute/plans/planner/planner.h"

namespace basins::bench {
namespace {

using Point = std::complex<double>;

/// The textbook loop for a Newton correction f/f' that is written by hand.
template <Point (*kCorrection)(Point)>
double time_plain_loop(Size size) {
  constexpr int kMaxSteps = 200;
  constexpr double kTolerance = 1e-4;
  std::vector<Point> ends(size.area());
  const double spacing = 4.0 / size.width;
  return median_milliseconds([&] {
    tbb::parallel_for(0, size.height, [&](int y) {
      for (int x = 0; x < size.width; ++x) {
        Point z(spacing * (x + 0.5 - 0.5 * size.width), spacing * (0.5 * size.height - y - 0.5));
        Point step = 1;
        for (int k = 0; k < kMaxSteps && std::norm(step) >= kTolerance * kTolerance; ++k) {
          step = kCorrection(z);
          z -= step;
        }
        ends[y * size.width + x] = z;
      }
    });
  });
}

Point sine_correction(Point z) {
  return (std::sin(z) - 0.5 * z) / (std::cos(z) - 0.5);
}

Point lambert_correction(Point z) {
  const Point e = std::exp(z);
  return (z * e - 1.0) / (z * e + e);
}

Point rational_correction(Point z) {
  const Point above = z * z * z - 1.0;
  const Point below = z * z + 2.0;
  return above * below / (3.0 * z * z * below - 2.0 * z * above);
}

struct HandWritten {
  std::string_view formula;
  double (*time_on_cpu)(Size);
  /// CUDA statements that give f and its derivative df at z.
  std::string_view for_card;
};

constexpr std::array kFormulas{
    HandWritten{"sin(z) - z/2", time_plain_loop<sine_correction>,
                "Number s[2]; sin_cos(z, s); f = s[0] - z * 0.5F; df = {s[1].re - 0.5F, s[1].im};"},
    HandWritten{"z exp(z) - 1", time_plain_loop<lambert_correction>,
                "const Number e = exp(z); f = z * e; df = f + e; f.re -= 1;"},
    HandWritten{
        "(z^3 - 1)/(z^2 + 2)", time_plain_loop<rational_correction>,
        "const Number q = square(z); const Number r = divide(Number{1, 0}, {q.re + 2, q.im});"
        "f = z * q; f.re -= 1; f = f * r; df = (q * 3.0F - z * f * 2.0F) * r;"},
};

std::string newton_body(std::string_view statements) {
  return formatted(R"(struct Body : CompiledBody<1, 3> {{
  BASINS_INLINE explicit Body(const Program<Scalar>&) {{}}
  BASINS_INLINE void start(const Number*, Number*) {{}}
  BASINS_INLINE void step(const Number* state, Number* out) {{
    const Number z = state[0];
    Number& f = out[0];
    Number& df = out[1];
    {}
    out[2] = z - divide(f, df);
  }}
}};)",
                   statements);
}

double by_hand_on_card(const FramePlan& plan, const HandWritten& pair) {
  const std::unique_ptr<Backend> other = open_native();
  card_parts().substitute(*other, plan, newton_body(pair.for_card));
  return Painter(*other, plan.size).milliseconds(plan);
}

Row formula_row(Backend& backend, const HandWritten& pair) {
  const Scene scene = standard_scene(std::string(pair.formula), standard_size(backend));
  Painter painter(backend, scene.size);
  const std::unique_ptr<Backend> cpu = open_cpu();
  Painter stand_in(*cpu, scene.size);
  if (is_card(backend)) {
    card_parts().load_compiler();  // As the window has, by the time that anyone types.
  }
  const Stopwatch since_keystroke;
  const FramePlan plan = Planner().plan(scene);
  if (backend.ready(plan, Quality::kQuick)) {
    painter.paint(plan);
  } else {
    // As in the window, the CPU draws meanwhile.
    stand_in.paint(plan);
  }
  const double first = 1e3 * since_keystroke.seconds();
  painter.paint(plan);
  const double on_card = is_card(backend) ? 1e3 * since_keystroke.seconds() : kNone;
  const double ours = painter.milliseconds(plan);
  const FramePlan unfilled = plan_for_every_pixel(scene);
  const double by_hand =
      is_card(backend) ? by_hand_on_card(unfilled, pair) : pair.time_on_cpu(scene.size);
  return {scene.formula,
          {by_hand, painter.milliseconds(unfilled), ours, by_hand / ours, first, on_card}};
}

}  // namespace

std::vector<std::string> standard_formulas() {
  const auto formulas = kFormulas | std::views::transform(&HandWritten::formula);
  return {formulas.begin(), formulas.end()};
}

Table against_hand_written(Backend& backend) {
  Table table{"Typed formulas against hand-written ones: " + setting(backend),
              {"by hand ms", "every pixel ms", "typed ms", "speed-up", "text to picture ms",
               "on the card ms"}};
  for (const HandWritten& pair : kFormulas) {
    table.rows.push_back(formula_row(backend, pair));
  }
  return table;
}

}  // namespace basins::bench
