#include <cmath>
#include <cstddef>
#include <utility>

#include "app/session/framing.h"
#include "app/session/session.h"
#include "compute/scenes/scene/plane.h"

namespace basins {

std::optional<TypedFormula> Session::unread_text() const {
  return draft_ && !draft_->error ? std::optional(draft_->typed) : std::nullopt;
}

Parameters Session::parameters_for_typing() const {
  Parameters values = document_.parameters();
  values.insert(typed_away_.begin(), typed_away_.end());
  return values;
}

Document Session::document_without_typing() const {
  if (!draft_ || !before_typing_) {
    return document_;
  }
  // Slow text may be refused after other changes, which must stay.
  if (history_.ends_with(draft_->gesture)) {
    return in_window_size(*before_typing_);
  }
  Document restored = document_;
  restored.take_formula_of(*before_typing_);
  return restored;
}

std::optional<double> Session::seconds_until_typing_ends() const {
  const bool will_change =
      gesture_ == Gesture::kTyping && draft_ && draft_->error && before_typing_;
  return will_change ? std::optional(kPauseInTyping - seconds_since_input_) : std::nullopt;
}

void Session::take_back_refused_typing() {
  if (draft_ && draft_->error && draft_->gesture != gesture_id_ && before_typing_) {
    set_document_of_typing(document_without_typing());
    before_typing_.reset();
    if (history_.ends_with(draft_->gesture)) {
      history_.forget_last();
    }
  }
}

void Session::set_document_of_typing(Document document) {
  const bool had_plane = scene().has_plane();
  const bool was_split = is_split();
  document_ = std::move(document);
  if (is_split() != was_split || scene().has_plane() != had_plane) {
    on(action::Arrive{});
  }
}

std::optional<DecimalComplex> Session::dragged_root() const {
  if (!drag_ || !drag_->moving_root) {
    return std::nullopt;
  }
  return drag_->roots[*drag_->moving_root].root.value;
}

void Session::on(const action::TypeFormula& type) {
  if (gesture_ != Gesture::kTyping) {
    before_typing_.reset();
  }
  continue_gesture(Gesture::kTyping);
  if (type.typed == TypedFormula{scene().formula, scene().is_map}) {
    draft_.reset();
  } else if (type.typed != typed()) {
    draft_ = Draft{.typed = type.typed, .gesture = gesture_id_};
  }
}

void Session::on(const action::FormulaRead& read) {
  const Formula& formula = *read.reading.formula;
  if (!draft_ || draft_->typed != TypedFormula{formula.text, formula.is_map}) {
    return;
  }
  history_.record(document_, draft_->gesture);
  if (!before_typing_) {
    before_typing_ = document_;
  }
  typed_away_ = parameters_for_typing();
  Document changed = document_;
  changed.set_formula(read.reading);
  set_document_of_typing(std::move(changed));
  draft_.reset();
  if (dragged_root()) {
    begin_gesture(Gesture::kNone);  // That root is gone.
  }
}

void Session::on(const action::FormulaRefused& refused) {
  if (draft_ && draft_->typed == refused.typed) {
    draft_->error = refused.error;
  }
}

void Session::on(const action::FormulaSolved& solved) {
  const Formula& formula = *solved.reading.formula;
  // During a drag the text is always a step ahead, and a recent meaning is better than an old one.
  if (formula.is_map != scene().is_map || (formula.text != scene().formula && !dragged_root())) {
    return;
  }
  // Where the user has placed the roots, the text follows them. Else they follow its parameters.
  const bool roots_are_placed =
      formula.text != document_.formula->text ||
      (is_plane_of_root(scene()) && solved.reading.roots.size() <= document_.handles.size());
  if (roots_are_placed || formula.text != scene().formula) {
    document_.formula = solved.reading.formula;
  } else {
    document_.set_formula(solved.reading);
  }
}

void Session::on(const action::GrabRoot& grab) {
  if (grab.index >= document_.handles.size() || !roots_are_editable()) {
    return;
  }
  std::vector<RootHandle> roots = document_.handles;
  std::size_t index = grab.index;
  if (grab.split && roots[index].root.multiplicity > 1) {
    --roots[index].root.multiplicity;
    roots.push_back({{roots[index].root.value}, document_.free_colour()});
    index = roots.size() - 1;
  }
  Drag& drag = begin_drag(roots[index].root.value, grab.at);
  drag.roots = std::move(roots);
  drag.moving_root = index;
}

void Session::drag_root(Drag& drag, std::size_t index, PixelPosition to, double snap) {
  const Viewport viewport = shown(attended());
  DecimalComplex value = short_point_at(viewport, to);
  double nearest = snap;
  for (std::size_t other = 0; other < drag.roots.size(); ++other) {
    const PixelPosition place = viewport.position_of(drag.roots[other].root.value);
    const double distance = std::hypot(place.x - to.x, place.y - to.y);
    if (other != index && distance < nearest) {
      nearest = distance;
      value = drag.roots[other].root.value;
    }
  }
  drag.roots[index].root.value = std::move(value);
  set_roots(drag.roots);
}

void Session::on(const action::AddRoot& add) {
  if (document_.handles.empty() || document_.degree() >= kMaxDegree) {
    return;
  }
  std::vector<RootHandle> roots = document_.handles;
  roots.push_back({{short_point_at(shown(attended()), add.at)}, document_.free_colour()});
  begin_gesture(Gesture::kSingle);
  set_roots(roots);
}

void Session::on(const action::DeleteRoot& deletion) {
  if (deletion.index >= document_.handles.size() || document_.degree() == 1) {
    return;
  }
  std::vector<RootHandle> roots = document_.handles;
  if (--roots[deletion.index].root.multiplicity == 0) {
    roots.erase(roots.begin() + static_cast<std::ptrdiff_t>(deletion.index));
  }
  begin_gesture(Gesture::kSingle);
  set_roots(roots);
}

void Session::on(const action::PlaceRoot& place) {
  std::vector<RootHandle> roots = document_.handles;
  if (place.index >= roots.size() || roots[place.index].root.value == place.value) {
    return;
  }
  roots[place.index].root.value = place.value;
  begin_gesture(Gesture::kSingle);
  set_roots(roots);
}

void Session::set_roots(const std::vector<RootHandle>& roots) {
  if (roots_are_editable()) {
    edit().set_roots(roots);
    draft_.reset();
  }
}

}  // namespace basins
