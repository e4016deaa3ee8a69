#include "compute/scenes/scene/scene_fields.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <ranges>
#include <vector>

#include "base/errors.h"
#include "base/formatted.h"
#include "base/text.h"
#include "compute/scenes/scene/palettes.h"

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

constexpr std::array<std::string_view, 7> kMarkNames{"orbit",    "axes",   "roots", "poles",
                                                     "critical", "cycles", "none"};
constexpr std::array kMarks{&Marks::orbit,           &Marks::axes,  &Marks::roots, &Marks::poles,
                            &Marks::critical_points, &Marks::cycles};

void read(std::string_view text, Marks& marks) {
  marks = {};
  for (const std::string_view word : split_words(text, " ,")) {
    if (const std::size_t index = parse_choice(word, kMarkNames); index < kMarks.size()) {
      marks.*kMarks.at(index) = true;
    }
  }
}

std::string written(const Marks& marks) {
  std::string text;
  for (std::size_t index = 0; index < kMarks.size(); ++index) {
    text += marks.*kMarks.at(index)
                ? formatted("{}{}", text.empty() ? "" : ", ", kMarkNames.at(index))
                : "";
  }
  return text;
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

/// `member` is a pointer to a member of the owner, or a function that gives a reference into one.
template <typename Owner = Scene, typename Member>
Field<Owner> field(std::string_view key, Member member, Notation notation,
                   std::string_view placeholder = {}, std::string_view help = {}) {
  return {
      key,
      notation,
      placeholder,
      help,
      [member](const Owner& owner) { return written(std::invoke(member, owner)); },
      [member](Owner& owner, std::string_view text) { read(text, std::invoke(member, owner)); }};
}

/// `names` are in the order of the enumeration.
template <typename Owner = Scene, typename Member>
Field<Owner> choice(std::string_view key, Member member, const std::vector<std::string_view>& names,
                    std::string_view help) {
  return {key,
          Notation::kString,
          "NAME",
          help,
          [=](const Owner& owner) {
            return std::string(names.at(static_cast<int>(std::invoke(member, owner))));
          },
          [=](Owner& owner, std::string_view text) {
            auto& value = std::invoke(member, owner);
            value =
                static_cast<std::remove_reference_t<decltype(value)>>(parse_choice(text, names));
          }};
}

template <typename Value>
auto in_colouring(Value Colouring::* member) {
  return [member](auto& scene) -> auto& { return scene.colouring.*member; };
}

template <typename Value>
auto in_timing(Value Timing::* member) {
  return [member](auto& scene) -> auto& { return scene.timing.*member; };
}

template <typename Value>
auto in_palette(Value Palette::* member) {
  return [member](auto& scene) -> auto& { return scene.colouring.palette.*member; };
}

/// Left out of a file while it has its default.
template <typename Owner>
Field<Owner> optional(Field<Owner> field) {
  field.get = [get = field.get, usual = field.get(Owner())](const Owner& owner) {
    const std::string text = get(owner);
    return text == usual ? "" : text;
  };
  return field;
}

/// Those that the first layer has too.
std::vector<LayerField> fields_of_look() {
  std::vector<LayerField> fields{
      choice<Layer>(
          "look", &Layer::look, look_names(),
          "roots, nearest, steps, relief, lines, traps, phase, stripes, triangle or curvature"),
      choice<Layer>("trap", &Layer::trap, trap_names(), "The orbit trap: ring, cross or point"),
      field<Layer>("trap_center", &Layer::trap_center, Notation::kString, "Z",
                   "Where the trap lies (default: in the middle of the roots)"),
      optional(field<Layer>("stripes", &Layer::stripes, Notation::kNumber, "N",
                            "How many stripes go round")),
      optional(choice<Layer>("transfer", &Layer::transfer, transfer_names(),
                             "How the steps run through the gradient: linear, root or log"))};
  for (const LayerNumber& number : layer_numbers()) {
    if (number.member != &Layer::opacity) {
      fields.push_back(
          field<Layer>(number.key, number.member, Notation::kNumber, "X", number.help));
    }
  }
  return fields;
}

std::vector<SceneField> with_colouring(std::vector<SceneField> fields) {
  for (const LayerField& own : fields_of_look()) {
    fields.push_back({own.key, own.notation, own.placeholder, own.help,
                      [get = own.get](const Scene& scene) { return get(scene.colouring.base()); },
                      [set = own.set](Scene& scene, std::string_view text) {
                        set(scene.colouring.base(), text);
                      }});
  }
  fields.insert(
      fields.end(),
      {field("palette", in_palette(&Palette::name), Notation::kString),
       field("colours", in_palette(&Palette::colours), Notation::kString, "LIST",
             "The roots' colours, such as \"#ff8800 #0088ff\""),
       field("gradient", in_palette(&Palette::gradient), Notation::kString, "STOPS",
             "Such as \"0 #000000, 0.5 #ffffff\""),
       field("picked_colours", in_palette(&Palette::picked), Notation::kString),
       choice("limit_colours", in_colouring(&Colouring::limit_colours), limit_colours_names(),
              "For orbits that reach no root: dark, full, or auto (dark beside roots)"),
       field("hue_turns", in_colouring(&Colouring::hue_turns), Notation::kString),
       optional(field("cycling", in_colouring(&Colouring::cycling), Notation::kNumber, "X",
                      "In the window and in films, the gradients run by so many laps a second"))});
  return fields;
}

std::vector<std::string_view> projection_names() {
  return {"plane", "inverted", "sphere"};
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

std::vector<SceneField> with_surroundings(std::vector<SceneField> fields) {
  const auto method = [](auto& scene) -> auto& { return scene.second_pane.method; };
  const auto center = [](auto& scene) -> auto& { return scene.second_pane.view.center; };
  const auto width = [](auto& scene) -> auto& { return scene.second_pane.view.width; };
  const auto rotation = [](auto& scene) -> auto& { return scene.second_pane.view.rotation; };
  const auto projection = [](auto& scene) -> auto& { return scene.second_pane.view.projection; };
  const auto room = [](auto& scene) -> auto& { return scene.second_pane.room; };
  const auto pin = [](auto& scene) -> auto& { return scene.second_pane.pin; };
  fields.insert(
      fields.end(),
      {field("beside_method", method, Notation::kString),
       only_with_plane(field("beside_center", center, Notation::kString)),
       only_with_plane(field("beside_width", width, Notation::kString)),
       only_with_plane(optional(field("beside_rotate", rotation, Notation::kNumber))),
       only_with_plane(optional(choice("beside_projection", projection, projection_names(), ""))),
       only_with_plane(choice("beside", room, {"half", "inset", "hidden"},
                              "The room for the plane of z in the window: half, inset or hidden")),
       field("pin", pin, Notation::kString, "Z",
             "The start of the orbit that the window and --marks show"),
       field("marks", &Scene::marks, Notation::kString, "LIST",
             "Draw these over a picture: orbit, axes, roots, poles, critical, cycles; or none"),
       optional(field("hold", in_timing(&Timing::hold), Notation::kNumber)),
       field("leg_seconds", in_timing(&Timing::leg_seconds), Notation::kNumber),
       optional(choice("easing", in_timing(&Timing::easing), easing_names(), ""))});
  return fields;
}

}  // namespace

std::span<const SceneField> scene_fields() {
  const auto center = [](auto& scene) -> auto& { return scene.view.center; };
  const auto width = [](auto& scene) -> auto& { return scene.view.width; };
  const auto rotation = [](auto& scene) -> auto& { return scene.view.rotation; };
  const auto projection = [](auto& scene) -> auto& { return scene.view.projection; };
  static const std::vector<SceneField> kFields = with_surroundings(with_colouring({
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
      optional(field("rotate", rotation, Notation::kNumber, "DEGREES",
                     "Turn each pixel's offset from the centre, anticlockwise")),
      optional(choice("projection", projection, projection_names(),
                      "plane, inverted (the plane of 1/z) or sphere")),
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

std::span<const LayerField> layer_fields() {
  static const std::vector<LayerField> kFields = [] {
    std::vector<LayerField> fields = fields_of_look();
    fields.insert(fields.end(), {field<Layer>("gradient", &Layer::gradient, Notation::kString),
                                 choice<Layer>("blend", &Layer::blend, blend_names(), ""),
                                 field<Layer>("opacity", &Layer::opacity, Notation::kNumber),
                                 {.key = "palette",
                                  .notation = Notation::kString,
                                  .get = [](const Layer&) { return ""; },
                                  .set =
                                      [](Layer& layer, std::string_view name) {
                                        layer.gradient = name == "greys"
                                                             ? greys()
                                                             : filled({std::string(name)}).gradient;
                                      }}});
    std::transform(fields.begin() + 1, fields.end(), fields.begin() + 1, optional<Layer>);
    return fields;
  }();
  return kFields;
}

Layer parse_layer(std::string_view text) {
  std::vector<std::string_view> keys;
  std::ranges::transform(layer_fields(), std::back_inserter(keys), &LayerField::key);
  Layer layer;
  for (const std::string_view part : split_words(text, ":")) {
    const std::size_t equals = part.find('=');
    std::string key(equals == std::string_view::npos ? "look" : trimmed(part.substr(0, equals)));
    std::ranges::replace(key, '-', '_');
    const LayerField& named = layer_fields()[parse_choice(key, keys)];
    naming_source(key, [&] { named.set(layer, trimmed(part.substr(equals + 1))); });
  }
  return layer;
}

}  // namespace basins
