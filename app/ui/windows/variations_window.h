#pragma once

#include <cstdint>
#include <optional>
#include <random>
#include <vector>

#include "app/session/files.h"
#include "app/ui/windows/cards.h"

namespace basins {

/// Nine mutations of the scene, in the panel's place. A click takes one, and breeds nine more.
class VariationsWindow {
 public:
  explicit VariationsWindow(const Wake& wake) : cards_(wake) {}

  /// `covered_share` of the picture lies under the panel. Returns whether it stays open.
  bool draw(const Session& session, Actions& actions, Files& files, double covered_share);

 private:
  void breed(const Session& session);

  std::optional<Scene> parent_;
  std::vector<Scene> children_;
  /// That of the first child.
  std::uint32_t seed_ = std::random_device()() % 1'000'000;
  Cards cards_;
};

}  // namespace basins
