#pragma once

#include <cstdint>

#include "compute/scenes/scene/scene.h"

namespace basins {

/// Which instruments are out.
struct InstrumentSwitches {
  /// Its orbit is also the one under the pointer.
  Marks marks;
  bool statistics = false;
  bool dots = false;
  /// The graph of the formula, with the tangents from the pin.
  bool tangents = false;
  /// Asks the panel to bring its controls into sight.
  bool wants_controls = false;
};

/// What takes the side panel's place.
enum class Page : std::uint8_t { kNone, kGallery, kVariations };
/// What the picture is being composed for.
enum class Output : std::uint8_t { kNone, kExport, kFilm };

/// The window's own settings, which are no part of a scene and are not undone.
struct WindowState {
  bool show_panel = true;
  bool show_help = false;
  bool show_tour = false;
  Page page = Page::kNone;
  Output output = Output::kNone;
  InstrumentSwitches instruments;
  int dive_digits = 30;
};

/// Opens it in place of any other of its kind, or closes it.
template <class Kind>
void toggle_to(Kind& open, Kind wanted) {
  open = open == wanted ? Kind::kNone : wanted;
}

}  // namespace basins
