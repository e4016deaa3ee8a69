#include <tbb/parallel_for.h>

#include "app/bench/textbook.h"
#include "app/bench/timing.h"

namespace basins::bench {

double time_textbook_on_cpu(const HostProblem& problem, std::span<int> roots) {
  return median_milliseconds([&] {
    tbb::parallel_for(0, problem.size.height, [&](int y) {
      for (int x = 0; x < problem.size.width; ++x) {
        roots[y * problem.size.width + x] = textbook_root(problem, x, y);
      }
    });
  });
}

}  // namespace basins::bench
