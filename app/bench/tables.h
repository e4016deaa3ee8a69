#pragma once

#include "app/bench/table.h"
#include "compute/backends/passes/backend.h"

namespace basins::bench {

/// The scenes of the first two tables. A polynomial comes with its name.
std::vector<std::pair<std::string, std::string>> standard_polynomials();
std::vector<std::string> standard_formulas();

/// Five polynomials beside the textbook loop on the same device.
Table against_textbook(Backend& backend);

/// Three typed formulas beside the same formulas written by hand.
Table against_hand_written(Backend& backend);

/// Each look with and without anti-aliasing.
Table looks(Backend& backend);

/// A change of colour in a finished picture, beside following its orbits again. For the CPU alone.
Table recolouring(Backend& backend);

/// A high degree and a dragged root.
Table heavy_frames(Backend& backend);

/// Zooming and panning at depth beside the default view, and a first frame beside a loop in MPFR.
Table deep_frames(Backend& backend);
Table first_deep_frames(Backend& backend);

/// Statistics, and parameter planes.
Table measuring(Backend& backend);
Table planes(Backend& backend);
Table deep_plane(Backend& backend);

// For a GlBackend alone.
/// The five polynomials and the three formulas, beside CUDA, or else beside the CPU.
Table gl_frames(Backend& backend);
/// How much of each gallery scene stays on the card, with its doubles and without.
Table gl_shares(Backend& backend);

/// How time grows with pixels and with degree, and shrinks with threads.
Table growth(Backend& backend);
Table thread_scaling(Backend& backend);

}  // namespace basins::bench
