#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "compute/formulas/method/method.h"
#include "compute/formulas/tape/iteration.h"

namespace basins {

inline constexpr std::string_view kCriticalWord = "critical";

/// What makes a parameter plane.
struct PixelParameter {
  std::string name;
  /// The first iterate, in terms of the parameters. Empty for all the free critical points, and
  /// kCriticalWord with a number for one of them.
  std::string start;
};

/// The method applied to the formula, with exact derivatives. `parameters` override the method's
/// defaults; the formula has its own. Throws InputError where the two do not go together.
Iteration lower(const Method& method, std::shared_ptr<const Formula> formula,
                const Parameters& parameters = {},
                const std::optional<PixelParameter>& pixel = std::nullopt);

}  // namespace basins
