#pragma once

#include <vector>

#include "compute/kernel/sample.h"

namespace basins {

/// The pixel loops, compiled for one instruction set. They do what Sampler describes.
struct SimdTarget {
  const char* name;
  int floats_per_vector;
  unsigned (*run_float)(const kernel::Program<float>&, const kernel::SampleJob&);
  unsigned (*run_double)(const kernel::Program<double>&, const kernel::SampleJob&);
  unsigned (*find_edges)(const kernel::SampleJob&, unsigned* list);
  void (*average)(const kernel::SampleJob&, const float* linear, unsigned* pixels);
};

// simd/loops.cpp is compiled once for each.
extern const SimdTarget kBaselineTarget;
extern const SimdTarget kAvx2Target;
extern const SimdTarget kAvx512Target;

/// Those that this processor can run, the fastest first.
std::vector<const SimdTarget*> usable_simd_targets();

}  // namespace basins
