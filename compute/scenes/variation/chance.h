#pragma once

#include <cmath>
#include <cstdint>
#include <random>

namespace basins {

/// The same seed gives the same numbers with any standard library, as its distributions do not.
class Chance {
 public:
  explicit Chance(std::uint32_t seed) : random_(seed) {}

  double between(double low, double high) {
    return std::lerp(low, high, static_cast<double>(random_()) / std::mt19937::max());
  }
  int below(int count) { return static_cast<int>(random_() % count); }
  std::uint32_t seed() { return static_cast<std::uint32_t>(random_()); }

  template <class Choices>
  auto one_of(const Choices& choices) {
    return choices.at(random_() % choices.size());
  }

 private:
  std::mt19937 random_;
};

}  // namespace basins
