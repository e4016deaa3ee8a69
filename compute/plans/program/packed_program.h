#pragma once

#include <memory>
#include <variant>
#include <vector>

#include "compute/plans/program/program_spec.h"

namespace basins {

/// A ProgramSpec in one precision. The constants hold no pointer: their tables are offsets into the
/// two arrays. So a device can take all three as they are.
template <class Scalar>
struct PackedData {
  kernel::Constants<Scalar> constants;
  std::vector<kernel::Complex<Scalar>> points;
  std::vector<Scalar> weights;
};

/// Immutable, cheap to copy, and safe to share between threads.
class PackedProgram {
 public:
  PackedProgram() = default;
  explicit PackedProgram(ProgramSpec spec);

  /// What it was packed from. Ask this, and not the rounded values.
  [[nodiscard]] const ProgramSpec& spec() const { return shared_->spec; }

  /// `Scalar` must be that of spec().numbers.
  template <class Scalar>
  [[nodiscard]] const PackedData<Scalar>& data() const {
    return std::get<PackedData<Scalar>>(shared_->data);
  }

  /// With the tables and the ramps in the host's memory.
  template <class Scalar>
  [[nodiscard]] kernel::Program<Scalar> on_host() const {
    const auto& [constants, points, weights] = data<Scalar>();
    const Ramps* ramps = spec().ramps.get();
    return {constants,
            {points.data(), weights.data(), ramps != nullptr ? ramps->colours.data() : nullptr,
             ramps != nullptr ? &ramps->lights.front().red : nullptr, reference<Scalar>().data()}};
  }

  template <class Scalar>
  [[nodiscard]] std::span<const Scalar> reference() const {
    return spec().reference ? std::get<std::vector<Scalar>>(*spec().reference)
                            : std::span<const Scalar>();
  }

  /// Calls visit(float()) or visit(double()), for its precision.
  template <class Visitor>
  auto with_scalar(const Visitor& visit) const {
    return spec().numbers == Numbers::kFloat ? visit(0.0F) : visit(0.0);
  }

 private:
  struct Shared {
    ProgramSpec spec;
    std::variant<PackedData<float>, PackedData<double>> data;
  };

  std::shared_ptr<const Shared> shared_;
};

}  // namespace basins
