#pragma once

#include <memory>
#include <optional>
#include <string>

#include "compute/method/method.h"
#include "compute/tape/iteration.h"

namespace basins {

/// What makes a parameter plane.
struct PixelParameter {
  std::string name;
  /// The first iterate, in terms of the parameters. Empty for a free critical point.
  std::string start;
};

/// The method applied to the formula, with exact derivatives. `parameters` override the method's
/// defaults; the formula has its own. Throws InputError where the two do not go together.
///
/// The state is the iterate, the pixel's parameter if any, the kept values, and then the calls that
/// are carried from step to step. A kFurther holds the first instruction of its group, and the
/// index of its result.
Iteration lower(const Method& method, std::shared_ptr<const Formula> formula,
                const Parameters& parameters = {},
                const std::optional<PixelParameter>& pixel = std::nullopt);

}  // namespace basins
