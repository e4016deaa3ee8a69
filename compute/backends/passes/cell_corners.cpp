#include "compute/backends/passes/cell_corners.h"

#include <algorithm>
#include <vector>

namespace basins {
namespace {

using kernel::kCellSide;

/// Also for the pixel -1 of a margin.
int cell_of(int pixel) {
  return (pixel + kCellSide) / kCellSide - 1;
}

Region lattice_around(const Region& region) {
  const int left = cell_of(region.x) - 1;
  const int top = cell_of(region.y) - 1;
  return {left, top, cell_of(region.x + region.width - 1) + 3 - left,
          cell_of(region.y + region.height - 1) + 3 - top};
}

}  // namespace

CellCorners::CellCorners(Sampler& sampler, const FramePlan& plan, const Slice& slice)
    : sampler_(sampler), lattice_(lattice_around(slice.region)) {
  if (!plan.cell_rule) {
    return;
  }
  kernel::SampleJob job = job_for(
      plan, {lattice_.x * kCellSide, lattice_.y * kCellSide, lattice_.width, lattice_.height},
      slice.coarseness);
  job.pixel_size *= kCellSide;
  // No corner counts as an undecided pixel.
  job.margin = job.width;
  job.colours = sampler.scratch<unsigned>(Sampler::Buffer::kCornerColours, lattice_.area());
  records_ = job.records = sampler.scratch<float>(Sampler::Buffer::kCornerRecords,
                                                  kernel::kRecordFields * lattice_.area());
  auto* const kept = sampler.scratch<unsigned>(Sampler::Buffer::kKeptCorners, lattice_.area());
  sampler.keep_corners(plan, job, slice.quality, kept);
  cells_ = {kept + job.stride + 1, job.stride, slice.region.x - (lattice_.x + 1) * kCellSide,
            slice.region.y - (lattice_.y + 1) * kCellSide};
}

void CellCorners::fill_records(const Region& part, int fields, FrameRecords& records) const {
  if (cells_.corners == nullptr) {
    return;
  }
  const int stride = lattice_.width;
  const auto on_host = [&]<class Item>(const Item* first, int rows) {
    std::vector<Item> items(static_cast<std::size_t>(rows) * stride);
    const std::size_t row = stride * sizeof(Item);
    sampler_.download(first, row, items.data(), row, row, rows);
    return items;
  };
  const std::vector<unsigned> kept = on_host(cells_.corners - stride - 1, lattice_.height);
  const std::vector<float> corners = on_host(records_, fields * lattice_.height);
  const auto between = [](float from, float to, int pixel) {
    return from + (to - from) * static_cast<float>(pixel % kCellSide) / kCellSide;
  };
  for (int y = part.y; y < part.y + part.height; ++y) {
    for (int x = part.x, end = 0; x < part.x + part.width; x = end) {
      end = std::min((cell_of(x) + 1) * kCellSide, part.x + part.width);
      const int cell = (cell_of(y) - lattice_.y) * stride + cell_of(x) - lattice_.x;
      for (int field = 0; field < fields && kernel::is_filled(&kept[cell], stride); ++field) {
        const float* corner = &corners[field * lattice_.area() + cell];
        const float left = between(corner[0], corner[stride], y);
        const float right = between(corner[1], corner[stride + 1], y);
        float* row = records.at(0, y) + field * records.size().area();
        for (int k = x; k < end; ++k) {
          row[k] = between(left, right, k);
        }
      }
    }
  }
}

}  // namespace basins
