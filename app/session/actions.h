#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "app/session/document.h"
#include "app/session/notice.h"

// All that can happen to a Session. Positions are in a pane's pixels.

namespace basins {

struct FramePlan;

/// The first pane shows the scene's picture. A second one may stand beside it, of the same size.
enum class Pane : std::uint8_t { kFirst, kSecond };

}  // namespace basins

namespace basins::action {

/// Time has passed: glides and flights go on, and a pause ends a burst of wheel clicks or keys.
struct Tick {
  double seconds = 0;
};
struct Resize {
  Size size;
};

/// Positions and keys are meant for this pane from now on. Has no effect during a drag or a flight.
struct Attend {
  Pane pane = Pane::kFirst;
};

/// Begins a drag of the picture.
struct GrabPicture {
  PixelPosition at;
};
/// Begins a drag that turns the picture about its middle.
struct GrabToRotate {
  PixelPosition at;
};
/// Begins a drag of a root, or of just one of the roots that make up a multiple one.
struct GrabRoot {
  std::size_t index = 0;
  PixelPosition at;
  bool split = false;
};
struct DragTo {
  PixelPosition at;
  /// A root that comes within this many pixels of another joins it.
  double snap = 0;
};
/// Begins or steers a flight. It goes inwards, or outwards at a negative speed.
struct Fly {
  PixelPosition towards;
  double speed = 1;
};
/// Ends the drag, flight or spell of typing.
struct EndGesture {};
/// Ends a spell of typing, and no other gesture.
struct EndTyping {};

struct Zoom {
  double factor = 1;
  PixelPosition anchor;
};
/// What lies between two corners comes to fill the picture, right of so many covered pixels.
struct ZoomToBox {
  PixelPosition from;
  PixelPosition to;
  int covered_left = 0;
};
/// Frames the roots in this projection.
struct Project {
  Projection projection = Projection::kPlane;
  int covered_left = 0;
};
/// Lasts as one gesture until EndGesture.
struct SetRotation {
  double degrees = 0;
};
/// The picture moves by this many pixels.
struct Nudge {
  double right = 0;
  double down = 0;
};
struct FrameRoots {
  /// How many pixels on the left a panel covers.
  int covered_left = 0;
};
/// The autopilot dives along the boundary until it is switched off, or another gesture begins.
struct ToggleAutopilot {
  Pane pane = Pane::kFirst;
};
/// Gives the autopilot a boundary point, and the width down to which that is known.
struct Steer {
  View goal;
};
struct JumpTo {
  View view;
  Pane pane = Pane::kFirst;
};
/// Marks the centre of a copy in the parameter plane, and jumps or flies to its frame.
struct ShowCopy {
  DecimalComplex centre;
  View frame;
  bool flies = false;
};
/// Ends the glide: what is shown is then the scene itself.
struct Arrive {};

/// The text takes effect when FormulaRead follows. If a spell of typing ends in text that is
/// refused, the formula from before the spell comes back.
struct TypeFormula {
  TypedFormula typed;
};
struct FormulaRead {
  Reading reading;
};
struct FormulaRefused {
  TypedFormula typed;
  InputError error;
};
/// The meaning of the scene's own text, after a root or a parameter has moved.
struct FormulaSolved {
  Reading reading;
};

struct AddRoot {
  PixelPosition at;
};
/// A multiple root loses one of its multiplicity. The last root stays.
struct DeleteRoot {
  std::size_t index = 0;
};
struct PlaceRoot {
  std::size_t index = 0;
  DecimalComplex value;
};

/// Has no effect on a map.
struct SetMethod {
  std::string name;
  std::shared_ptr<const Method> method;
  bool built_in = false;
  /// Whether it is one keystroke of a spell of typing.
  bool typed = false;
};
/// Lasts as one gesture until EndGesture.
struct SetParameter {
  std::string name;
  DecimalComplex value;
};
/// Begins a drag of a parameter's handle.
struct GrabParameter {
  std::string name;
  PixelPosition at;
};

/// Lasts as one gesture until EndGesture.
struct SetColouring {
  Colouring colouring;
};
/// Shows this scene in place of the document's, until the next gesture or an empty one.
struct Preview {
  std::optional<Scene> scene;
  /// As in Shot.
  std::optional<Scene> other;
  double fade = 0;
};
/// Lets the gradients run for so long, if the scene's do. It is no step of the history.
struct Cycle {
  double seconds = 0;
};
/// Makes one pane a frame that shows just what will be saved, or with none ends that. The part of a
/// lone pane that lay beside the covered share comes to fill the frame.
struct Compose {
  std::optional<Pane> pane;
  double covered_share = 0;
};

/// Colours by the nearest root after this many steps; without a number, as before. Lasts as
/// one gesture until EndGesture.
struct StopAfter {
  std::optional<int> steps;
};
/// Keeps the orbit from this start on show, or none.
struct Pin {
  std::optional<DecimalComplex> start;
};
// A panel covers a share of a lone pane's width, and nothing of two.
struct ShowMethodBeside {
  std::string method;
  double covered_share = 0;
};
struct ShowPlane {
  /// A parameter's name, or a root's index.
  std::variant<std::string, std::size_t> of;
  double covered_share = 0;
};
struct ShowAlone {
  double covered_share = 0;
};
struct SetBeside {
  Beside room = Beside::kHalf;
  double covered_share = 0;
};
/// Tells what the plan of the parameter plane on screen has found out.
struct MatchPlane {
  /// See Colouring::hue_turns.
  std::optional<std::complex<double>> hue_turns;
  /// Whether a polynomial's roots get their hues that way too.
  bool colours_roots_by_place = false;
  int critical_points = 0;
  /// See kernel::TapeData.
  double endless_starts = 0;

  MatchPlane() = default;
  explicit MatchPlane(const FramePlan& plan);
};

/// Takes all of this scene but its formula or map, its roots' colour numbers and its size.
struct ChangeSettings {
  Scene scene;
};
/// Takes all of this document but its size.
struct Open {
  Document document;
  /// Whether it was composed with no regard to the panel; see Compose.
  bool is_composed = false;
};

/// A removal or a replacement is a step that can be undone.
struct EditKeyframes {
  KeyframeEdit edit;
};

struct Undo {};
struct Redo {};

}  // namespace basins::action

namespace basins {

using Action =
    std::variant<action::Tick, action::Resize, action::Attend, action::GrabPicture,
                 action::GrabToRotate, action::ZoomToBox, action::Project, action::SetRotation,
                 action::GrabRoot, action::DragTo, action::Fly, action::EndGesture,
                 action::EndTyping, action::Zoom, action::Nudge, action::FrameRoots,
                 action::ToggleAutopilot, action::Steer, action::JumpTo, action::ShowCopy,
                 action::Arrive, action::TypeFormula, action::FormulaRead, action::FormulaRefused,
                 action::FormulaSolved, action::AddRoot, action::DeleteRoot, action::PlaceRoot,
                 action::SetMethod, action::SetParameter, action::GrabParameter,
                 action::SetColouring, action::Preview, action::Cycle, action::Compose,
                 action::StopAfter, action::Pin, action::ShowMethodBeside, action::ShowPlane,
                 action::ShowAlone, action::SetBeside, action::MatchPlane, action::ChangeSettings,
                 action::Open, action::EditKeyframes, action::Undo, action::Redo>;

/// What the user may ask of the window that is no change to the session.
enum class Request : std::uint8_t {
  kSavePicture,
  kSaveScene,
  kOpenScene,
  kCopyScene,
  kPasteScene,
  kImportPalette,
  kAddBookmark,
  kFrame,
  kFindBoundary,
  kToggleFullScreen,
  kQuit,
};
struct DiveFrom {
  Pane pane = Pane::kFirst;
  PixelPosition place;
};
struct FindCopy {
  PixelPosition place;
  bool flies = false;
};

/// Panels, keys and background jobs only read the session. They add what is to happen to this list,
/// and the frame loop carries that out in order.
using Actions = std::vector<std::variant<Action, Request, DiveFrom, FindCopy, Notice>>;

}  // namespace basins
