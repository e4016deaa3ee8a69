#include "compute/backends/cpu/simd_target.h"

#include <hwy/targets.h>

#include <cstdlib>

#include "base/errors.h"
#include "base/text.h"

namespace basins {

std::vector<const SimdTarget*> usable_simd_targets() {
  const auto supported = hwy::SupportedTargets();
  std::vector<const SimdTarget*> targets;
  if ((supported & HWY_AVX3) != 0) {
    targets.push_back(&kAvx512Target);
  }
  if ((supported & HWY_AVX2) != 0) {
    targets.push_back(&kAvx2Target);
  }
  targets.push_back(&kBaselineTarget);
  // To measure what an older processor would run.
  if (const char* named = std::getenv("BASINS_SIMD"); named != nullptr && *named != 0) {
    std::vector<std::string> names;
    names.reserve(targets.size());
    for (const SimdTarget* target : targets) {
      names.push_back(lowered(target->name));
    }
    const std::size_t first = naming_source("BASINS_SIMD", [&] {
      return parse_choice(named, std::vector<std::string_view>(names.begin(), names.end()));
    });
    targets.erase(targets.begin(), targets.begin() + static_cast<std::ptrdiff_t>(first));
  }
  return targets;
}

}  // namespace basins
