#pragma once

#include <functional>
#include <stop_token>

#include "compute/kernel/sample.h"
#include "compute/plans/program/frame_plan.h"

namespace basins {

using RunJob = std::function<kernel::Undecided(const PackedProgram&, const kernel::SampleJob&)>;

/// Runs a job of a piecewise plan, as one plain job for each piece. Throws Cancelled.
kernel::Undecided run_piecewise(const FramePlan& plan, const PackedProgram& program,
                                const kernel::SampleJob& job, const RunJob& run,
                                const std::stop_token& stop);

}  // namespace basins
