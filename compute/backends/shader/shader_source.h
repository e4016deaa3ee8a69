#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "compute/plans/program/packed_program.h"

namespace basins {

/// All that the shader for a program's samples depends on. No number of the program is among it.
struct SampleShader {
  Numbers numbers = Numbers::kFloat;
  std::shared_ptr<const IterationCode> code;
  /// The values of the fields that are no uniforms, such as the stop rule and the look.
  std::string settings;
  /// Whether it gives colours, and not raw results.
  bool is_drawn = true;
  /// One of the settings.
  bool is_styled = false;
  /// On Newton's fast path with default settings, the degree that its loops are unrolled for, or 0.
  /// Corners are few, and would not repay the wait for a second shader.
  int degree = 0;
  /// For a tape: whether the formula's roots are in a table.
  bool has_roots = false;
  /// Mesa's software driver ends all loops after 65,535 rounds, without a word.
  bool checks_loops = false;

  SampleShader(const PackedProgram& program, bool gives_colours, bool is_for_software);
  bool operator==(const SampleShader& other) const;
};

/// The shaders that are the same for every program; see shaders/passes.comp.
enum class PassShader : std::uint8_t {
  kKeepCorners,
  kFillCells,
  kFindEdges,
  kAverage,
  kScatter,
  kCopyToTexture,
  kFloatSpeed,
  kDoubleSpeed
};

// Whole compute shaders in GLSL 4.30. Only a tape's instructions reach them, and no text of the
// user's.
std::string shader_source(const SampleShader& shader);
std::string shader_source(PassShader pass);

}  // namespace basins
