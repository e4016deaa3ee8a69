#pragma once

#include <imgui.h>

#include <map>
#include <memory>
#include <string>

#include "app/session/thumbnails.h"
#include "render/picture.h"

namespace basins {

/// Thumbnails of scenes to click on, which are drawn when they come into sight.
class Cards {
 public:
  explicit Cards(const Wake& wake) : thumbnails_(wake) {}

  /// `key` names the picture, whose middle fills the card. Returns whether it was clicked.
  bool draw(const std::string& key, const Scene& scene, ImVec2 size, bool is_chosen = false);
  /// Forgets the pictures whose keys pass this test.
  template <class Test>
  void forget(const Test& test) {
    std::erase_if(pictures_, [&](const auto& entry) { return test(entry.first); });
  }

 private:
  Thumbnails thumbnails_;
  /// Null for one that is not drawn yet.
  std::map<std::string, std::unique_ptr<Canvas>> pictures_;
};

}  // namespace basins
