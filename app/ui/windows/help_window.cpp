#include "app/ui/windows/help_window.h"

#include <array>
#include <span>
#include <string_view>

#include "app/ui/toolkit/theme.h"
#include "app/ui/toolkit/widgets.h"

namespace basins {
namespace {

struct Control {
  std::string_view input;
  std::string_view effect;
};

constexpr std::array kMoving{
    Control{"Drag, arrows", "Pan"},
    Control{"Wheel", "Zoom at the pointer"},
    Control{"Shift + drag, Ctrl + drag", "Zoom to a box; rotate"},
    Control{"+  −", "Zoom at the middle"},
    Control{"Hold the right button", "Fly towards the pointer; with Shift, away"},
    Control{"A", "Autopilot: dive along the boundary until you take over"},
    Control{"D", "Dive from the pointer to the depth set under View"},
    Control{"M, Shift+M", "In a parameter plane: frame the nearest Mandelbrot set; fly to it"},
    Control{"Home", "Frame the roots; in a parameter plane, zoom out"},
};
constexpr std::array kRoots{
    Control{"Drag a root", "Move it; on another, they become a multiple root"},
    Control{"Shift + drag a root", "Pull one out of a multiple root"},
    Control{"Double-click", "Add a root, or delete the one under the pointer"},
    Control{"Drag a diamond", "Move a parameter"},
    Control{"Delete", "Delete the root under the pointer"},
};
constexpr std::array kPictures{
    Control{"L, P, V", "The next look; deal a new palette; nine variations"},
    Control{"G, B", "The gallery; bookmark this view"},
    Control{"F12, Ctrl+E, F", "Save a PNG at once; export one of any size; make a film"},
    Control{"Ctrl+S, Ctrl+O", "Save the scene; open one"},
    Control{"Ctrl+C, Ctrl+V", "Copy the scene as text; paste one"},
    Control{"Drop a file", "Open a scene, a PNG, a film, a method, a polynomial or a palette"},
};
constexpr std::array kInstruments{
    Control{"O, I", "The orbit under the pointer; the statistics of the view"},
    Control{"Click", "Pin that orbit; in a parameter plane, choose the value"},
};
constexpr std::array kProgram{
    Control{"Ctrl+Z, Ctrl+Shift+Z", "Undo, redo"},
    Control{"Tab", "Hide or show the panel"},
    Control{"F11", "Full screen"},
    Control{"F1, F2", "Show or hide this list; the guided tour"},
    Control{"Ctrl+Q", "Quit"},
};

void draw_group(std::string_view title, std::span<const Control> controls) {
  constexpr float kInputWidth = 190;
  label(title, theme::kAccent);
  for (const Control& control : controls) {
    label(control.input, theme::kText);
    ImGui::SameLine(theme::scaled(kInputWidth));
    label(control.effect, theme::kQuietText);
  }
  ImGui::Spacing();
  ImGui::Spacing();
}

}  // namespace

void draw_help_window(bool& open) {
  const ImVec2 room = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({room.x / 2, room.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSizeConstraints({0, 0}, room);
  const ImGuiWindowFlags in_front = kFloatingPanel & ~ImGuiWindowFlags_NoFocusOnAppearing;
  if (ImGui::Begin("help", nullptr, in_front | ImGuiWindowFlags_NoNavInputs)) {
    draw_group("Moving", kMoving);
    draw_group("Roots", kRoots);
    draw_group("Pictures", kPictures);
    draw_group("Instruments", kInstruments);
    draw_group("The rest", kProgram);
    open = !button("Close", "Close this list (F1 or Escape)");
  }
  ImGui::End();
}

}  // namespace basins
