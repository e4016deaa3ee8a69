#pragma once

#include <string>

#include "app/session/session.h"
#include "app/ui/picture/window_state.h"

namespace basins {

/// The view in numbers, and the settings of the picture.
class ViewPanel {
 public:
  void draw(const Session& session, Actions& actions, WindowState& state, int covered_left);

 private:
  std::string error_;
};

}  // namespace basins
