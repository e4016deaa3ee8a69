#include "app/bench/painter.h"

#include <cmath>
#include <utility>

#include "app/bench/timing.h"
#include "base/formatted.h"
#include "compute/backends/cpu/cpu_backend.h"
#include "compute/formulas/formula/polynomial_text.h"
#include "compute/plans/planner/planner.h"

namespace basins::bench {

Scene standard_scene(std::string formula, Size size) {
  return {.formula = std::move(formula), .view = {{}, Decimal(4.0)}, .size = size, .samples = 1};
}

FramePlan plan_for_every_pixel(Scene scene) {
  scene.every_pixel = true;
  return Planner().plan(scene);
}

std::string spiral(int count) {
  std::vector<WrittenRoot> roots;
  for (int k = 0; k < count; ++k) {
    const std::complex<double> root = std::polar(1.2 * std::sqrt((k + 0.5) / count), 2.399963 * k);
    roots.push_back({{Decimal(root.real()), Decimal(root.imag())}});
  }
  return formula_with_roots(roots);
}

Painter::Painter(Backend& backend, Size size) : is_card_(is_card(backend)) {
  if (is_card_) {
    paint_ = card_parts().surface_painter(backend, size);
    return;
  }
  paint_ = [&backend, pixels = std::vector<Rgba8>(size.area())](const FramePlan& plan,
                                                                const Slice& slice) mutable {
    return backend.paint(plan, slice, pixels);
  };
}

SliceReport Painter::paint(const FramePlan& plan, Quality quality) {
  return paint_(plan, {{0, 0, plan.size.width, plan.size.height}, quality});
}

double Painter::milliseconds(const FramePlan& plan, Quality quality) {
  if (is_card_ && plan.has_code()) {
    paint(plan, quality);  // To compile.
  }
  return median_milliseconds([&] { paint(plan, quality); });
}

bool is_card(const Backend& backend) {
  return dynamic_cast<const CpuBackend*>(&backend) == nullptr;
}

Size standard_size(const Backend& backend) {
  return is_card(backend) ? k4K : kFullHd;
}

std::string setting(const Backend& backend) {
  const Size size = standard_size(backend);
  return formatted("{}, {}x{}", backend.name(), size.width, size.height);
}

}  // namespace basins::bench
