#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "compute/formulas/formula/polynomial_text.h"
#include "compute/formulas/tape/iteration.h"
#include "compute/scenes/scene/scene.h"

// Scenes whose pixels are the values of a parameter. That parameter's own value in the scene is
// only a mark: it chooses the dynamical plane that the window shows beside the picture.

// The plane of a root is that of a parameter, in a formula such as (z - c)(z - 1)(z + 1).

namespace basins {

/// Without all that has no effect on the picture, so that equal pictures have equal scenes. A
/// plane's mark gets a fixed value.
Scene picture_alone(Scene scene);

/// The scene itself if it has no plane, and else the dynamical plane of the marked value.
Scene dynamical_scene(Scene scene);

/// The picture that stands beside the scene's: its dynamical plane, or its other method.
Scene second_scene(Scene scene);

/// The scene's method on `formula`, with the pixel for a parameter. Throws InputError.
Iteration plane_iteration_of(const Scene& scene, std::shared_ptr<const Formula> formula);

/// Where the orbits of the marked value start, to more digits than that value has. Throws
/// InputError.
std::vector<DecimalComplex> marked_starts(const Scene& scene,
                                          std::shared_ptr<const Formula> formula);

/// The N of "root N", if the name is such.
std::optional<int> root_number(std::string_view plane);

/// One that the method leaves free, if there is any.
std::optional<std::string> letter_for_root(const Scene& scene);

/// Writes the formula as the product of these roots, with a parameter for the chosen one, which
/// comes first. Returns the parameter's name.
std::string make_root_a_parameter(Scene& scene, std::span<const WrittenRoot> roots,
                                  std::size_t chosen);

/// Whether the first root is the plane's parameter, as make_root_a_parameter() leaves it.
bool is_plane_of_root(const Scene& scene);

}  // namespace basins
