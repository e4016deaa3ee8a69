#pragma once

#include <string>

#include "app/session/session.h"
#include "app/ui/commands.h"

namespace basins {

/// The view in numbers, and the settings of the picture.
class ViewPanel {
 public:
  void draw(Session& session, Commands& commands);

 private:
  std::string error_;
};

}  // namespace basins
