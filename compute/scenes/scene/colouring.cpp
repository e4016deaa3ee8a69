#include "compute/scenes/scene/colouring.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <utility>

#include "base/decimal.h"
#include "base/errors.h"
#include "base/formatted.h"
#include "base/text.h"
#include "compute/scenes/scene/palettes.h"

namespace basins {
namespace {

std::vector<std::string_view> items_of(std::string_view text, std::size_t words_per_colour) {
  std::vector<std::string_view> words = split_words(text, " \t\n,;");
  if (words.size() > words_per_colour * kMaxPaletteEntries) {
    throw InputError(formatted("a palette has at most {} colours", kMaxPaletteEntries));
  }
  return words;
}

/// Calls add(number's text, colour) for each pair of words.
template <class Add>
void read_pairs(std::string_view text, const Add& add) {
  const std::vector<std::string_view> words = items_of(text, 2);
  if (words.size() % 2 != 0) {
    throw InputError("each colour needs a number before it, as in \"0 #000000, 1 #ffffff\"");
  }
  for (std::size_t k = 0; k < words.size(); k += 2) {
    add(words[k], Colour::parse(words[k + 1]));
  }
}

}  // namespace

Colour Colour::parse(std::string_view text) {
  const std::string_view digits = text.substr(text.starts_with('#') ? 1 : 0);
  const char* const first = std::to_address(digits.begin());
  unsigned value = 0;
  const auto [end, error] = std::from_chars(first, first + digits.size(), value, 16);
  if (error != std::errc() || end != first + digits.size() ||
      (digits.size() != 3 && digits.size() != 6)) {
    throw InputError(in_quotes(text) + " is not a colour such as #ff8800");
  }
  const auto channel = [&](unsigned from_right) {
    return static_cast<std::uint8_t>(digits.size() == 6 ? value >> (8 * from_right)
                                                        : 17 * (value >> (4 * from_right) & 15U));
  };
  return {channel(2), channel(1), channel(0)};
}

std::string Colour::to_string() const {
  return formatted("#{:02x}{:02x}{:02x}", red, green, blue);
}

bool Colouring::cycles() const {
  return cycling != 0 && std::ranges::any_of(layers, &Layer::runs_through_gradient);
}

Colouring Colouring::cycled(double laps) const {
  Colouring moved = *this;
  for (Layer& layer : moved.layers) {
    if (layer.runs_through_gradient() && laps != 0) {
      layer.shift += laps - std::floor(layer.shift + laps);
    }
  }
  return moved;
}

const std::vector<LayerNumber>& layer_numbers() {
  static const std::vector<LayerNumber> kNumbers = {
      {"contrast", &Layer::contrast, 0.1, 10, "How soon a basin darkens towards its boundary"},
      {"density", &Layer::density, 0.02, 20,
       "How fast the steps or a texture run through the gradient"},
      {"shift", &Layer::shift, -10, 10, "Where in the gradient the colours begin, in laps"},
      {"lamp", &Layer::lamp, -720, 720, "Where the light comes from, in degrees from the right"},
      {"relief", &Layer::relief, 0, 1, "How steep the relief is"},
      {"line_width", &Layer::line_width, 0.1, 40, "In pixels of a picture that is 1920 wide"},
      {"trap_size", &Layer::trap_size, 0.01, 10, "As a share of the roots' spread"},
      {"opacity", &Layer::opacity, 0, 1, "How much of the layer shows"},
  };
  return kNumbers;
}

const std::vector<std::string_view>& look_names() {
  static const std::vector<std::string_view> kNames = {"roots",    "nearest",  "steps", "relief",
                                                       "lines",    "traps",    "phase", "stripes",
                                                       "triangle", "curvature"};
  return kNames;
}

const std::vector<std::string_view>& trap_names() {
  static const std::vector<std::string_view> kNames = {"ring", "cross", "point"};
  return kNames;
}

const std::vector<std::string_view>& transfer_names() {
  static const std::vector<std::string_view> kNames = {"linear", "root", "log"};
  return kNames;
}

const std::vector<std::string_view>& blend_names() {
  static const std::vector<std::string_view> kNames = {"normal", "multiply", "screen", "overlay",
                                                       "soft-light"};
  return kNames;
}

const std::vector<std::string_view>& limit_colours_names() {
  static const std::vector<std::string_view> kNames = {"auto", "dark", "full"};
  return kNames;
}

std::vector<Colour> parse_colours(std::string_view text) {
  std::vector<Colour> colours;
  std::ranges::transform(items_of(text, 1), std::back_inserter(colours), Colour::parse);
  return colours;
}

Gradient parse_gradient(std::string_view text) {
  Gradient gradient;
  read_pairs(text, [&](std::string_view number, Colour colour) {
    const double place = Decimal::parse(number).to_double();
    if (place < 0 || place > 1) {
      throw InputError(formatted("a stop must lie between 0 and 1, not at {}", in_quotes(number)));
    }
    gradient.push_back({place, colour});
  });
  std::ranges::stable_sort(gradient, {}, &GradientStop::place);
  return gradient;
}

std::map<int, Colour> parse_picked_colours(std::string_view text) {
  std::map<int, Colour> picked;
  read_pairs(text, [&](std::string_view number, Colour colour) {
    picked[parse_whole_number(number)] = colour;
  });
  return picked;
}

std::string to_string(const std::vector<Colour>& colours) {
  std::string text;
  for (const Colour colour : colours) {
    text += (text.empty() ? "" : " ") + colour.to_string();
  }
  return text;
}

std::string to_string(const Gradient& gradient) {
  std::string text;
  for (const auto& [place, colour] : gradient) {
    text += formatted("{}{} {}", text.empty() ? "" : ", ", Decimal(place).to_string(),
                      colour.to_string());
  }
  return text;
}

std::string to_string(const std::map<int, Colour>& picked) {
  std::string text;
  for (const auto& [number, colour] : picked) {
    text += formatted("{}{} {}", text.empty() ? "" : ", ", number, colour.to_string());
  }
  return text;
}

void validate(const Colouring& colouring) {
  const auto check = [](std::string_view key, double value, double least, double most) {
    if (!(value >= least && value <= most)) {
      throw InputError(formatted("{} must be from {} to {}, not {}", key, least, most, value));
    }
  };
  if (colouring.layers.size() > kernel::kMostLayers) {
    throw InputError(
        formatted("a picture has at most {} layers over its first look", kernel::kMostLayers - 1));
  }
  for (const Layer& layer : colouring.layers) {
    for (const LayerNumber& number : layer_numbers()) {
      check(number.key, layer.*number.member, number.least, number.most);
    }
    check("stripes", layer.stripes, 1, kMaxStripes);
  }
  check("cycling", colouring.cycling, -kMaxCycling, kMaxCycling);
  naming_source("the palette", [&] { return filled(colouring.palette); });
}

}  // namespace basins
