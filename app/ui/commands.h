#pragma once

#include <optional>

#include "app/session/session.h"

namespace basins {

/// What keys and buttons ask for, beyond the session's own actions.
struct Commands {
  // These last.
  bool show_panel = true;
  bool show_help = false;
  bool quit = false;
  int dive_digits = 30;
  // These are carried out and cleared after each pass.
  bool save_picture = false;
  bool toggle_full_screen = false;
  bool frame_roots = false;
  std::optional<PixelPosition> dive_from;
  bool find_boundary = false;
};

/// Acts on the keys that were pressed in this pass.
void handle_keys(Session& session, Commands& commands);

/// Whether a key that repeats is down, so that passes must go on without new events.
bool repeating_key_held();

}  // namespace basins
