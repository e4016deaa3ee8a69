#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace basins {

struct LoadedPolynomial {
  /// For Scene::formula.
  std::string formula;
  /// What was skipped or guessed, a sentence each.
  std::vector<std::string> warnings;
};

/// Reads an MPSolve .pol file, or a text or CSV list of coefficients. Throws InputError.
LoadedPolynomial load_polynomial(const std::filesystem::path& path);

/// Whether the file's extension says polynomial rather than scene, for files that are dropped.
bool has_polynomial_extension(const std::filesystem::path& path);

}  // namespace basins
