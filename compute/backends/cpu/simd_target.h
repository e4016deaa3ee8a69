#pragma once

#include <vector>

#include "compute/kernel/sample.h"
#include "compute/plans/scalar/interpreter.h"

namespace basins {

/// Room for one of the interpreter's numbers, on any instruction set.
struct alignas(64) SimdRegister {
  unsigned char bytes[512];
};

/// The code of a program, if it has any, and the registers to run it in.
struct SimdTape {
  IterationView view;
  bool wide = false;
  SimdRegister* registers = nullptr;
};

/// Pixels of a FrameRecords that follow each other.
struct RecordRun {
  const float* first;
  int count;
  std::size_t field_stride;
  /// Added to each step count.
  float extra_steps;
};

/// The pixel loops, compiled for one instruction set. They do what Sampler describes.
struct SimdTarget {
  const char* name;
  int floats_per_vector;
  kernel::Undecided (*run_float)(const kernel::Program<float>&, const SimdTape&,
                                 const kernel::SampleJob&);
  kernel::Undecided (*run_double)(const kernel::Program<double>&, const SimdTape&,
                                  const kernel::SampleJob&);
  void (*keep_corners)(const kernel::SampleJob&, kernel::CellRule<>, unsigned* kept);
  unsigned (*find_edges)(const kernel::SampleJob&, unsigned* list);
  void (*average)(const kernel::SampleJob&, const float* linear, const kernel::Averages&);
  void (*recolour)(const kernel::Program<float>&, const RecordRun&, unsigned* colours);
};

// simd/loops.cpp is compiled once for each.
extern const SimdTarget kBaselineTarget;
extern const SimdTarget kAvx2Target;
extern const SimdTarget kAvx512Target;

/// Those that this processor can run, the fastest first.
std::vector<const SimdTarget*> usable_simd_targets();

}  // namespace basins
