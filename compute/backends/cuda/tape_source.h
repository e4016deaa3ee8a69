#pragma once

#include <string>
#include <string_view>

#include "compute/plans/program/program_spec.h"

namespace basins {

struct KernelKind {
  Numbers numbers = Numbers::kFloat;
  /// For a deep parameter plane.
  bool perturbed = false;
  /// For the automatic rule only, which is the quickest to compile and to run.
  bool automatic = false;
  bool styled = false;
  /// With plain shading. A styled kernel can give corners anyway.
  bool corners = false;
  bool follows_cycles = false;
  /// A ResumableKernel, which serves any shading.
  bool resumable = false;

  bool operator==(const KernelKind&) const = default;
};

inline constexpr const char* kTapeKernelName = "sample_tape";

/// CUDA source for a struct Body that runs these tapes (see kernel::TapeCode). It is made from the
/// instructions alone, so no text of the user's can reach the compiler.
std::string body_source(const IterationCode& code);

/// A whole program, whose kernel takes the parameters of a SampleKernel.
std::string kernel_source(std::string_view body, KernelKind kind);

}  // namespace basins
