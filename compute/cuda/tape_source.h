#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "compute/tape/tape.h"

namespace basins {

enum class NumberKind : std::uint8_t { kFloat, kDouble, kWide };

inline constexpr const char* kTapeKernelName = "sample_tape";

/// CUDA source for a struct Body that runs these tapes (see kernel::TapeCode). It is made from the
/// instructions alone, so no text of the user's can reach the compiler.
std::string body_source(const IterationCode& code);

/// A whole program, whose kernel takes the parameters of a SampleKernel.
std::string kernel_source(std::string_view body, NumberKind kind);

}  // namespace basins
