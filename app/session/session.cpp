#include "app/session/session.h"

#include <tuple>
#include <utility>

#include "compute/scenes/scene/plane.h"

namespace basins {

Scene second_scene_to_save(const Scene& scene, const Colouring& colouring) {
  Scene second = second_scene(scene);
  second.colouring = colouring;
  second.marks = scene.marks;
  if (scene.marks.orbit) {
    second.second_pane.pin = scene.second_pane.pin;
  }
  return second;
}

Session::Session(Document document, bool is_composed)
    : document_(std::move(document)),
      shown_view_(document_.scene.view),
      shown_second_(document_.scene.second_pane.view),
      composed_view_(is_composed ? std::optional(shown_view_) : std::nullopt) {}

void Session::apply(const Action& action) {
  std::visit([this](const auto& kind) { on(kind); }, action);
  take_back_refused_typing();
}

Viewport Session::shown(Pane pane) const {
  const std::optional<Scene>& previewed = pane == Pane::kFirst ? preview_.scene : preview_.other;
  const View& own = has_own_view(pane) ? shown_second_ : shown_view_;
  return {previewed ? previewed->view : own, size_of(pane), scene().grid};
}

Scene Session::shown_scene(Pane pane) const {
  const std::optional<Scene>& previewed = pane == Pane::kFirst ? preview_.scene : preview_.other;
  Scene shown_scene = previewed ? picture_alone(*previewed) : scene_in(pane);
  const Viewport viewport = shown(pane);
  shown_scene.view = viewport.view;
  shown_scene.size = viewport.size;
  shown_scene.grid = viewport.grid;
  return shown_scene;
}

Scene Session::scene_to_save(Pane pane) const {
  if (pane == Pane::kSecond && has_second_pane()) {
    return second_scene_to_save(scene(), scene_in(pane).colouring);
  }
  Scene saved = preview_.scene.value_or(scene());
  saved.size = scene().size;
  return saved;
}

void Session::on(const action::Tick& tick) {
  seconds_since_input_ += tick.seconds;
  const bool burst = gesture_ == Gesture::kZoom || gesture_ == Gesture::kNudge;
  if (burst && seconds_since_input_ > kPauseInBurst) {
    begin_gesture(Gesture::kNone);
  } else if (seconds_since_input_ > kPauseInTyping) {
    on(action::EndTyping{});
  }
  move_view(tick.seconds);
}

void Session::on(const action::Resize& resize) {
  // A minimised window has no pixels; its scene keeps the size that it had.
  if (resize.size.width > 0 && resize.size.height > 0) {
    document_.scene.size = resize.size;
  }
}

void Session::on(const action::EndGesture& /*end*/) {
  begin_gesture(Gesture::kNone);
}

void Session::on(const action::EndTyping& /*end*/) {
  if (gesture_ == Gesture::kTyping || gesture_ == Gesture::kTypingMethod) {
    begin_gesture(Gesture::kNone);
  }
}

void Session::on(const action::SetColouring& set) {
  if (set.colouring != scene().colouring) {
    // Colours may change in mid-flight.
    if (!on_autopilot()) {
      continue_gesture(Gesture::kColouring);
    }
    edit().scene.colouring = set.colouring;
  }
}

void Session::on(const action::StopAfter& stop) {
  continue_gesture(Gesture::kStepping);
  if (!stops_after_steps()) {
    before_steps_ = {scene().colouring.base().look, scene().max_steps};
  }
  Scene& changed = edit().scene;
  std::tie(changed.colouring.base().look, changed.max_steps) =
      stop.steps ? std::pair(Look::kNearest, stop.steps) : before_steps_;
}

void Session::on(const action::Preview& preview) {
  begin_gesture(Gesture::kNone);
  preview_ = preview;
}

void Session::on(const action::Cycle& cycle) {
  Colouring& colouring = document_.scene.colouring;
  colouring = colouring.cycled(colouring.cycling * cycle.seconds);
}

void Session::on(const action::ChangeSettings& change) {
  Scene changed = change.scene;
  changed.formula = scene().formula;
  changed.is_map = scene().is_map;
  changed.root_colours = scene().root_colours;
  changed.size = scene().size;
  if (changed != scene()) {
    begin_gesture(Gesture::kSingle);
    edit().scene = std::move(changed);
  }
}

void Session::on(const action::Open& open) {
  begin_gesture(Gesture::kSingle);
  edit() = in_window_size(open.document);
  composed_view_ = open.is_composed ? std::optional(scene().view) : std::nullopt;
  on(action::Arrive{});
  draft_.reset();
  typed_away_.clear();
}

void Session::on(const action::EditKeyframes& change) {
  keyframe_edits_.push_back(change.edit);
  if (change.edit.kind == KeyframeEdit::Kind::kRemove || change.edit.replacement) {
    begin_gesture(Gesture::kSingle);
    history_.record(document_, gesture_id_);
    history_.record_keyframe_edit(change.edit);
  }
}

void Session::on(const action::Undo& /*undo*/) {
  // Typing that never came to a valid formula is a step of its own.
  if (draft_ && !history_.ends_with(draft_->gesture)) {
    draft_.reset();
    begin_gesture(Gesture::kNone);
    return;
  }
  travel(&History::undo);
}

void Session::on(const action::Redo& /*redo*/) {
  if (can_redo()) {
    travel(&History::redo);
  }
}

void Session::travel(std::optional<KeyframeEdit> (History::*step)(Document&)) {
  begin_gesture(Gesture::kNone);
  draft_.reset();
  Document other = document_;
  if (std::optional<KeyframeEdit> keyframe_edit = (history_.*step)(other)) {
    keyframe_edits_.push_back(std::move(*keyframe_edit));
  }
  if (other.is_framed != is_composing()) {
    other.scene.view = is_composing() ? view_in_frame(other.scene) : view_out_of_frame(other.scene);
  }
  if (std::exchange(document_, in_window_size(std::move(other))).scene.plane != scene().plane) {
    on(action::Arrive{});
  }
}

void Session::continue_gesture(Gesture kind) {
  // The wheel and the keys may help a drag or a flight along, and are then part of it.
  const bool helps = (drag_ || flight_) && (kind == Gesture::kZoom || kind == Gesture::kNudge);
  if (gesture_ != kind && !helps) {
    begin_gesture(kind);
  }
  seconds_since_input_ = 0;
}

void Session::begin_gesture(Gesture kind) {
  gesture_ = kind;
  ++gesture_id_;
  drag_.reset();
  flight_.reset();
  autopilot_goal_.reset();
  preview_ = {};
}

Document Session::in_window_size(Document document) const {
  document.scene.size = scene().size;
  document.is_framed = is_composing();
  return document;
}

Document& Session::edit() {
  history_.record(document_, gesture_id_);
  return document_;
}

}  // namespace basins
