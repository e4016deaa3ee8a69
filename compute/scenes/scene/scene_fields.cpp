#include "compute/scenes/scene/scene_fields.h"

#include <cmath>
#include <ranges>
#include <vector>

#include "base/errors.h"
#include "base/formatted.h"
#include "base/text.h"

namespace basins {
namespace {

// Each type of value has a read() and a written().

void read(std::string_view text, std::string& value) {
  value = text;
}

std::string written(const std::string& value) {
  return value;
}

void read(std::string_view text, Decimal& value) {
  value = Decimal::parse(text);
}

std::string written(const Decimal& value) {
  return value.to_string();
}

void read(std::string_view text, DecimalComplex& value) {
  value = DecimalComplex::parse(text);
}

std::string written(const DecimalComplex& value) {
  return value.to_string();
}

void read(std::string_view text, double& value) {
  const Decimal number = Decimal::parse(text);
  value = number.to_double();
  if (number.sign() != 0 && !std::isnormal(value)) {
    throw InputError(in_quotes(text) + " is outside the range from 1e-307 to 1e308");
  }
}

std::string written(double value) {
  return Decimal(value).to_string();
}

void read(std::string_view text, int& value) {
  value = parse_whole_number(text);
}

std::string written(int value) {
  return std::to_string(value);
}

void read(std::string_view text, bool& value) {
  value = parse_choice(text, std::vector<std::string_view>{"false", "true"}) == 1;
}

std::string written(bool value) {
  return value ? "true" : "";
}

void read(std::string_view text, Size& value) {
  for (const std::string_view cross : {"x", "X", "\u00D7", "*"}) {
    const std::size_t at = text.find(cross);
    if (at != std::string_view::npos && at > 0 && at + cross.size() < text.size()) {
      value = {parse_whole_number(text.substr(0, at)),
               parse_whole_number(text.substr(at + cross.size()))};
      return;
    }
  }
  throw InputError(in_quotes(text) + " is not a size such as 1920x1080");
}

std::string written(Size value) {
  return formatted("{}x{}", value.width, value.height);
}

void read(std::string_view text, std::vector<int>& values) {
  values.clear();
  for (const auto item : std::views::split(text, ',')) {
    values.push_back(parse_whole_number({item.begin(), item.end()}));
  }
}

std::string written(const std::vector<int>& values) {
  std::string text;
  for (const int value : values) {
    text += (text.empty() ? "" : ", ") + written(value);
  }
  return text;
}

void read(std::string_view text, std::vector<Colour>& colours) {
  colours = parse_colours(text);
}

void read(std::string_view text, Gradient& gradient) {
  gradient = parse_gradient(text);
}

void read(std::string_view text, std::map<int, Colour>& picked) {
  picked = parse_picked_colours(text);
}

template <typename Colours>
  requires requires(Colours colours) { to_string(colours); }
std::string written(const Colours& colours) {
  return to_string(colours);
}

template <typename Value>
void read(std::string_view text, std::optional<Value>& value) {
  if (lowered(trimmed(text)) == "auto") {
    value.reset();
  } else {
    read(text, value.emplace());
  }
}

template <typename Value>
std::string written(const std::optional<Value>& value) {
  return value ? written(*value) : "";
}

using Notation = SceneField::Notation;

/// `member` is a pointer to a member of Scene, or a function that gives a reference into one.
template <typename Member>
SceneField field(std::string_view key, Member member, Notation notation,
                 std::string_view placeholder = {}, std::string_view help = {}) {
  return {
      key,
      notation,
      placeholder,
      help,
      [member](const Scene& scene) { return written(std::invoke(member, scene)); },
      [member](Scene& scene, std::string_view text) { read(text, std::invoke(member, scene)); }};
}

/// `names` are in the order of the enumeration.
template <typename Member>
SceneField choice(std::string_view key, Member member, const std::vector<std::string_view>& names,
                  std::string_view help) {
  return {key,
          Notation::kString,
          "NAME",
          help,
          [=](const Scene& scene) {
            return std::string(names.at(static_cast<int>(std::invoke(member, scene))));
          },
          [=](Scene& scene, std::string_view text) {
            auto& value = std::invoke(member, scene);
            value =
                static_cast<std::remove_reference_t<decltype(value)>>(parse_choice(text, names));
          }};
}

template <typename Value>
auto in_colouring(Value Colouring::* member) {
  return [member](auto& scene) -> auto& { return scene.colouring.*member; };
}

template <typename Value>
auto in_palette(Value Palette::* member) {
  return [member](auto& scene) -> auto& { return scene.colouring.palette.*member; };
}

std::vector<SceneField> with_colouring(std::vector<SceneField> fields) {
  fields.insert(
      fields.end(),
      {choice("look", in_colouring(&Colouring::look), look_names(),
              "roots, nearest, steps, relief, lines, traps or phase"),
       field("palette", in_palette(&Palette::name), Notation::kString),
       field("colours", in_palette(&Palette::colours), Notation::kString, "LIST",
             "The roots' colours, such as \"#ff8800 #0088ff\""),
       field("gradient", in_palette(&Palette::gradient), Notation::kString, "STOPS",
             "Such as \"0 #000000, 0.5 #ffffff\""),
       field("picked_colours", in_palette(&Palette::picked), Notation::kString),
       choice("trap", in_colouring(&Colouring::trap), trap_names(),
              "The orbit trap: ring, cross or point"),
       choice("limit_colours", in_colouring(&Colouring::limit_colours), limit_colours_names(),
              "For orbits that reach no root: dark, full, or auto (dark beside roots)"),
       field("hue_turns", in_colouring(&Colouring::hue_turns), Notation::kString)});
  for (const ColouringNumber& number : colouring_numbers()) {
    fields.push_back(
        field(number.key, in_colouring(number.member), Notation::kNumber, "X", number.help));
  }
  return fields;
}

SceneField only_with_plane(SceneField field) {
  field.get = [get = field.get](const Scene& scene) { return scene.has_plane() ? get(scene) : ""; };
  return field;
}

SceneField only_without_map(SceneField field) {
  field.get = [get = field.get](const Scene& scene) { return scene.is_map ? "" : get(scene); };
  return field;
}

SceneField map_field() {
  return {.key = "map",
          .notation = Notation::kString,
          .get = [](const Scene& scene) { return scene.is_map ? scene.formula : ""; },
          .set =
              [](Scene& scene, std::string_view text) {
                scene.formula = text;
                scene.is_map = true;
              }};
}

std::vector<SceneField> with_beside(std::vector<SceneField> fields) {
  const auto method = [](auto& scene) -> auto& { return scene.second_pane.method; };
  const auto center = [](auto& scene) -> auto& { return scene.second_pane.view.center; };
  const auto width = [](auto& scene) -> auto& { return scene.second_pane.view.width; };
  const auto room = [](auto& scene) -> auto& { return scene.second_pane.room; };
  const auto pin = [](auto& scene) -> auto& { return scene.second_pane.pin; };
  fields.insert(
      fields.end(),
      {field("beside_method", method, Notation::kString),
       only_with_plane(field("beside_center", center, Notation::kString)),
       only_with_plane(field("beside_width", width, Notation::kString)),
       only_with_plane(choice("beside", room, {"half", "inset", "hidden"},
                              "The room for the plane of z in the window: half, inset or hidden")),
       field("pin", pin, Notation::kString)});
  return fields;
}

}  // namespace

std::span<const SceneField> scene_fields() {
  const auto center = [](auto& scene) -> auto& { return scene.view.center; };
  const auto width = [](auto& scene) -> auto& { return scene.view.width; };
  static const std::vector<SceneField> kFields = with_beside(with_colouring({
      map_field(),
      only_without_map(field("formula", &Scene::formula, Notation::kString)),
      only_without_map(field("method", &Scene::method, Notation::kString)),
      only_without_map(field("method_text", &Scene::method_text, Notation::kString)),
      field("plane", &Scene::plane, Notation::kString, "NAME",
            "Draw the plane of this parameter, or of a root: root0, root1, ..."),
      field("start", &Scene::start, Notation::kString, "EXPR",
            "Where its orbits start, or critical0, critical1, ... (default: all free critical "
            "points)"),
      field("center", center, Notation::kString, "Z",
            "The middle of the view, with any number of digits"),
      field("width", width, Notation::kString, "W", "How much of the plane the picture spans"),
      field("size", &Scene::size, Notation::kString, "WxH", "The picture's size in pixels"),
      choice("grid", &Scene::grid, {"centres", "edges"},
             "Sample at the pixels' centres, or out to the edges as linspace does"),
      choice("stop", &Scene::stop, {"auto", "step", "residual", "root"},
             "What must fall below the tolerance: step, residual or root (the distance to one)"),
      field("tolerance", &Scene::tolerance, Notation::kNumber, "T",
            "The bound for --stop (default: auto)"),
      field("max_steps", &Scene::max_steps, Notation::kNumber, "N",
            "Take at most N steps (default: auto)"),
      field("escape", &Scene::escape, Notation::kNumber, "R",
            "An orbit has escaped once |z| is above R (default: auto)"),
      choice("precision", &Scene::precision, {"auto", "float", "double"},
             "auto, or for experiments float or double"),
      field("samples", &Scene::samples, Notation::kNumber, "N", "Up to N samples a pixel"),
      field("every_pixel", &Scene::every_pixel, Notation::kFlag, "",
            "Follow each pixel's orbit, and fill no cells"),
      field("root_colours", &Scene::root_colours, Notation::kList),
  }));
  return kFields;
}

}  // namespace basins
