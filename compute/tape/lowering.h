#pragma once

#include <memory>

#include "compute/method/method.h"
#include "compute/tape/iteration.h"

namespace basins {

/// The method applied to the formula, with exact derivatives. `parameters` override the method's
/// defaults; the formula has its own. Throws InputError where the two do not go together.
///
/// The state is the iterate, the kept values, and then the calls that are carried from step to
/// step. A kFurther holds the first instruction of its group, and the index of its result.
Iteration lower(const Method& method, std::shared_ptr<const Formula> formula,
                const Parameters& parameters = {});

}  // namespace basins
