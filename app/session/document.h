#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "compute/formulas/formula/polynomial_text.h"
#include "compute/formulas/method/method.h"
#include "compute/scenes/scene/scene.h"

namespace basins {

/// A distinct root as the user sees and moves it.
struct RootHandle {
  WrittenRoot root;
  /// Its number in the palette.
  int colour = 0;
};

/// What the formula field holds.
struct TypedFormula {
  std::string text;
  bool is_map = false;

  bool operator==(const TypedFormula&) const = default;
};

/// A formula with all that is slow to find out about it.
struct Reading {
  std::shared_ptr<const Formula> formula;
  /// Empty unless it is a polynomial.
  std::vector<WrittenRoot> roots;
};

Reading reading_of(std::shared_ptr<const Formula> formula);
/// Slow. A parameter that has no value yet gets 1. Throws InputError or Cancelled.
Reading read_for_editing(const TypedFormula& typed, Parameters parameters = {},
                         const std::stop_token& stop = {});

/// What the user edits, and undo restores. The scene is the whole truth. The rest follows from it,
/// and is kept since it is slow to work out.
struct Document {
  Scene scene;
  /// The meaning of the scene's formula. Just after an edit of the roots it is the last one's.
  std::shared_ptr<const Formula> formula;
  /// Always in step with the scene's formula and colours.
  std::vector<RootHandle> handles;
  /// The meaning of the scene's method.
  std::shared_ptr<const Method> method;
  /// Whether its view is that of a frame; see action::Compose.
  bool is_framed = false;

  /// `reading` is that of the scene's formula.
  static Document open(Scene scene, const Reading& reading);
  /// Slow. Throws InputError or Cancelled.
  static Document read(Scene scene, const std::stop_token& stop = {});

  /// Each new root takes the colour of the nearest old one that is still free. A map drops the
  /// method, and a plane of its parameter.
  void set_formula(const Reading& reading);
  /// With that document's roots, their colours and its parameters' values.
  void take_formula_of(const Document& other);
  /// Rewrites the formula as their product. Roots at the same place become one multiple root.
  void set_roots(const std::vector<RootHandle>& roots);

  /// Makes the root a parameter, and the scene that parameter's plane.
  void open_plane_of_root(std::size_t index);
  void set_parameter(const std::string& name, const DecimalComplex& value);

  /// A new method starts from its defaults; an edit keeps the values of the parameters that stay.
  void set_method(std::string name, std::shared_ptr<const Method> meaning, bool built_in,
                  bool is_edit);
  /// Drops the values that neither the formula nor the method uses.
  void drop_unused_parameters();

  /// Those of the formula and the method.
  [[nodiscard]] Parameters parameters() const;
  [[nodiscard]] int degree() const;
  /// The lowest palette number that no root has.
  [[nodiscard]] int free_colour() const;
};

/// A change to the list of keyframes. It names its keyframe by content, so that it keeps its
/// meaning in a list that another window has changed; `place` only decides between equal ones.
struct KeyframeEdit {
  enum class Kind : std::uint8_t { kAppend, kInsert, kRemove, kMoveEarlier, kReplace };

  Kind kind = Kind::kAppend;
  Document keyframe;
  std::size_t place = 0;
  std::optional<Document> replacement;
};

}  // namespace basins
