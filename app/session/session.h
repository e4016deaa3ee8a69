#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "app/session/actions.h"
#include "app/session/document.h"
#include "app/session/history.h"

namespace basins {

/// The second pane's scene, in these colours and with the marks of the whole.
Scene second_scene_to_save(const Scene& scene, const Colouring& colouring);

/// Typed text that is not the scene's formula: it is still being read, or it was refused.
struct Draft {
  TypedFormula typed;
  std::optional<InputError> error;
  GestureId gesture = 0;
};

/// The state of an exploration. A plain value: it has no threads, no clock and no toolkit.
class Session {
 public:
  /// See action::Open for `is_composed`.
  explicit Session(Document document, bool is_composed = false);

  /// The only way to change anything.
  void apply(const Action& action);

  [[nodiscard]] const Document& document() const { return document_; }
  /// Its view is where the movement so far will end.
  [[nodiscard]] const Scene& scene() const { return document_.scene; }
  /// What is on screen. It glides after the scene's view.
  [[nodiscard]] Viewport shown(Pane pane = Pane::kFirst) const;
  [[nodiscard]] Scene shown_scene(Pane pane = Pane::kFirst) const;
  /// What the user sees there, once it has come to rest: it may be a preview.
  [[nodiscard]] Scene scene_to_save(Pane pane = Pane::kFirst) const;
  [[nodiscard]] bool stops_after_steps() const {
    return scene().colouring.base().look == Look::kNearest && scene().max_steps;
  }
  [[nodiscard]] bool previewing() const { return preview_.scene.has_value(); }
  /// In a preview the second pane holds the scene that shows through by this share, if it is above
  /// 0.
  [[nodiscard]] double fade() const { return preview_.other ? preview_.fade : 0; }
  [[nodiscard]] bool is_composing() const { return document_.is_framed; }
  /// A scene of this moment, as it would be if the frame were closed.
  [[nodiscard]] Scene out_of_frame(Scene shown) const;

  [[nodiscard]] bool is_split() const { return scene().is_split(); }
  [[nodiscard]] bool has_second_pane() const { return scene().has_second_pane(); }
  /// Whether the scene has neither a plane nor another method, shown or hidden.
  [[nodiscard]] bool is_alone() const { return !is_split() && !scene().has_plane(); }
  [[nodiscard]] Size size_of(Pane pane) const;
  /// All that determines a pane's picture, once it has come to rest.
  [[nodiscard]] Scene scene_in(Pane pane) const;
  /// With the colours that a parameter plane gives the roots, unless the user has picked others.
  [[nodiscard]] Palette palette_of_roots() const;
  /// Whether its pixels are starts of orbits, and not values of a parameter.
  [[nodiscard]] bool is_dynamical(Pane pane) const {
    return pane == Pane::kSecond || !scene().has_plane();
  }
  [[nodiscard]] Pane attended() const {
    const Pane pane = is_composing() ? composed_pane_ : attended_;
    return has_second_pane() ? pane : Pane::kFirst;
  }
  /// The attended one, unless that is a parameter plane.
  [[nodiscard]] Pane dynamical_pane() const {
    return scene().has_plane() ? Pane::kSecond : attended();
  }
  [[nodiscard]] const action::MatchPlane& plane() const { return plane_; }
  /// Not if writing the formula as their product would lose the plane's parameter.
  [[nodiscard]] bool roots_are_editable() const;

  [[nodiscard]] const std::optional<Draft>& draft() const { return draft_; }
  /// What the formula field shows.
  [[nodiscard]] TypedFormula typed() const {
    return draft_ ? draft_->typed : TypedFormula{scene().formula, scene().is_map};
  }
  /// The text that waits for a FormulaRead or a FormulaRefused, if any does.
  [[nodiscard]] std::optional<TypedFormula> unread_text() const;
  /// The values to read it with: those in effect, and the last ones of letters that were typed
  /// away.
  [[nodiscard]] Parameters parameters_for_typing() const;
  /// What the document becomes if that text is refused.
  [[nodiscard]] Document document_without_typing() const;
  /// When a Tick will end the spell of typing, if that changes the picture.
  [[nodiscard]] std::optional<double> seconds_until_typing_ends() const;

  /// Whether a Tick would change what is shown.
  [[nodiscard]] bool moving() const {
    return flight_ || on_autopilot() || shown_view_ != scene().view ||
           shown_second_ != scene().second_pane.view;
  }
  [[nodiscard]] bool on_autopilot() const { return gesture_ == Gesture::kAutopilot; }
  [[nodiscard]] const std::optional<View>& autopilot_goal() const { return autopilot_goal_; }
  [[nodiscard]] Pane autopilot_pane() const { return autopilot_pane_; }
  /// Whether the autopilot stops at its goal.
  [[nodiscard]] bool flies_to_copy() const { return on_autopilot() && flies_to_copy_; }
  [[nodiscard]] bool dragging() const { return drag_.has_value(); }
  /// The place of the root that is being dragged.
  [[nodiscard]] std::optional<DecimalComplex> dragged_root() const;
  [[nodiscard]] std::optional<std::string> dragged_parameter() const;
  [[nodiscard]] bool can_undo() const { return draft_ || history_.can_undo(); }
  [[nodiscard]] bool can_redo() const { return history_.can_redo(); }
  /// For the list of keyframes, in order: those since the last call.
  std::vector<KeyframeEdit> take_keyframe_edits() { return std::exchange(keyframe_edits_, {}); }

 private:
  enum class Gesture : std::uint8_t {
    kNone,
    kSingle,
    kDrag,
    kFlight,
    kAutopilot,
    kZoom,
    kNudge,
    kTyping,
    kTypingMethod,
    kSliding,
    kRotating,
    kColouring,
    kStepping
  };

  /// A pause of this many seconds ends a gesture that has no end of its own.
  static constexpr double kPauseInBurst = 0.6;
  static constexpr double kPauseInTyping = 3;

  /// Each step of a drag is worked out from its start, so that no error adds up.
  struct Drag {
    /// The point that follows the pointer, and how far from the pointer it is.
    DecimalComplex point;
    PixelPosition offset;
    PixelPosition pointer;
    /// For a drag of a root: all the roots, not merged, and which of them moves.
    std::vector<RootHandle> roots;
    std::optional<std::size_t> moving_root;
    std::optional<std::string> moving_parameter;
    /// For a drag that turns the picture: the view's rotation less the pointer's angle.
    std::optional<double> rotation;
  };

  // Time, history and whole scenes: session.cpp.
  void on(const action::Tick& tick);
  void on(const action::Resize& resize);
  void on(const action::EndGesture& end);
  void on(const action::EndTyping& end);
  void on(const action::SetColouring& set);
  void on(const action::StopAfter& stop);
  void on(const action::Preview& preview);
  void on(const action::Cycle& cycle);
  void on(const action::ChangeSettings& change);
  void on(const action::Open& open);
  void on(const action::EditKeyframes& change);
  void on(const action::Undo& undo);
  void on(const action::Redo& redo);
  /// Goes on with the gesture under way if it is of this kind, or begins a new one.
  void continue_gesture(Gesture kind);
  void begin_gesture(Gesture kind);
  /// The document, for a change that belongs to the gesture under way.
  Document& edit();
  /// The size is the window's, so no undo and no file changes it.
  [[nodiscard]] Document in_window_size(Document document) const;
  void travel(std::optional<KeyframeEdit> (History::*step)(Document&));

  // The view: session_view.cpp.
  void on(const action::Attend& attend);
  void on(const action::GrabPicture& grab);
  void on(const action::GrabToRotate& grab);
  void on(const action::DragTo& to);
  void on(const action::ZoomToBox& box);
  void on(const action::Project& project);
  void on(const action::SetRotation& set);
  void on(const action::Fly& fly);
  void on(const action::Zoom& zoom);
  void on(const action::Nudge& nudge);
  void on(const action::FrameRoots& roots);
  void on(const action::ToggleAutopilot& toggle);
  void on(const action::Steer& steer);
  void on(const action::JumpTo& jump);
  void on(const action::ShowCopy& show);
  void on(const action::Arrive& arrive);
  void on(const action::Compose& compose);
  [[nodiscard]] View view_in_frame(const Scene& unframed) const;
  [[nodiscard]] View view_out_of_frame(Scene framed) const;
  void move_view(double seconds);
  /// Two methods share one view.
  [[nodiscard]] bool has_own_view(Pane pane) const {
    return pane == Pane::kSecond && scene().has_plane();
  }
  /// Where the pane's movement so far will end.
  [[nodiscard]] Viewport aimed(Pane pane) const;
  void set_view(Pane pane, const View& view);
  void frame(Pane pane, Projection projection, int covered_left);
  void zoom_by(double factor, PixelPosition anchor);
  Drag& begin_drag(const DecimalComplex& point, PixelPosition pointer);

  // The formula and its roots: session_formula.cpp.
  void on(const action::TypeFormula& type);
  void on(const action::FormulaRead& read);
  void on(const action::FormulaRefused& refused);
  void on(const action::FormulaSolved& solved);
  void on(const action::GrabRoot& grab);
  void on(const action::AddRoot& add);
  void on(const action::DeleteRoot& deletion);
  void on(const action::PlaceRoot& place);
  void take_back_refused_typing();
  void set_document_of_typing(Document document);
  void drag_root(Drag& drag, std::size_t index, PixelPosition to, double snap);
  void set_roots(const std::vector<RootHandle>& roots);

  // The method and the parameters: session_method.cpp.
  void on(const action::SetMethod& set);
  void on(const action::SetParameter& set);
  void on(const action::GrabParameter& grab);

  // The second pane and the pin: session_second_pane.cpp.
  void on(const action::Pin& pin);
  void on(const action::ShowMethodBeside& show);
  void on(const action::ShowPlane& show);
  void on(const action::ShowAlone& show);
  void on(const action::SetBeside& set);
  void on(const action::MatchPlane& match) { plane_ = match; }
  /// The scene as one of two panes would show its dynamical plane, with nothing beside it yet.
  Scene& begin_split(double covered_share);

  Document document_;
  View shown_view_;
  View shown_second_;
  Pane attended_ = Pane::kFirst;
  action::MatchPlane plane_;
  action::Preview preview_;
  Pane composed_pane_ = Pane::kFirst;
  double covered_share_ = 0;
  Viewport before_frame_;
  /// The view of the last scene that was opened as composed.
  std::optional<View> composed_view_;
  std::optional<Draft> draft_;
  /// From before the latest spell of typing, if that has changed the formula.
  std::optional<Document> before_typing_;
  Parameters typed_away_;
  History history_;
  std::vector<KeyframeEdit> keyframe_edits_;
  /// The look and the step limit that StopAfter gives back.
  std::pair<Look, std::optional<int>> before_steps_{Look::kRoots, std::nullopt};

  Gesture gesture_ = Gesture::kNone;
  GestureId gesture_id_ = 0;
  double seconds_since_input_ = 0;
  std::optional<Drag> drag_;
  std::optional<action::Fly> flight_;
  std::optional<View> autopilot_goal_;
  Pane autopilot_pane_ = Pane::kFirst;
  bool flies_to_copy_ = false;
};

}  // namespace basins
