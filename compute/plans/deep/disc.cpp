#include "compute/plans/deep/disc.h"

#include <algorithm>

namespace basins {

DiscImage DiscImage::at_start(const Disc& disc) {
  Series line(disc.centre);
  acb_poly_set_coeff_acb(line.get(), 1, disc.radius.get());
  drop_error_bounds(line);
  return {.state = {line}};
}

DiscImage DiscImage::part(const Ball& offset, const Ball& scale, slong bits) const {
  DiscImage result{.steps = steps,
                   .log2_radius_ratio = log2_radius_ratio + log2_bound(scale.get()),
                   .rule_met = rule_met,
                   .sides = sides};
  result.state.reserve(state.size());
  for (const Series& series : state) {
    result.state.push_back(restricted(series, offset, scale, bits));
  }
  return result;
}

double LoopModel::log2_distance(const Series& series) const {
  Ball difference;
  acb_sub(difference.get(), term_of(series, 0), origin.get(), FLINT_BITS);
  return log2_bound(difference.get());
}

double LoopModel::log2_size(const Series& series) const {
  return log2_spread(series) - std::max(log2_distance(series), log2_length);
}

}  // namespace basins
