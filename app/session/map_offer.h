#pragma once

#include <optional>
#include <string>

#include "app/session/document.h"

namespace basins {

/// The name of c if the document seeks the roots of z^n + c with Newton's method, as someone does
/// who has just typed it.
std::optional<std::string> offered_plane(const Document& document);

/// The formula as a map: the Mandelbrot set in the plane of `name`, and a Julia set beside it.
Document mandelbrot_document(const Document& document, const std::string& name);

}  // namespace basins
