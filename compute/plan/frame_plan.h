#pragma once

#include <memory>
#include <string>
#include <vector>

#include "compute/base/image.h"
#include "compute/formula/formula.h"

namespace basins {

/// All that a back end needs to render a scene. Cheap to copy, and safe to hand to another thread.
struct FramePlan {
  std::shared_ptr<const Formula> formula;
  Size size;
  int samples = 1;
  bool in_double = false;
  /// A rough count of the arithmetic operations in one sample.
  double work_per_sample = 0;
  /// What the user should know about this picture, a sentence each.
  std::vector<std::string> notes;
};

}  // namespace basins
