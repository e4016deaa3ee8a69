#include "compute/scenes/scene/palettes.h"

#include <algorithm>
#include <array>

#include "base/text.h"

namespace basins {
namespace {

// Scenes name these, so they must never change. Each gradient is darkest at 0 and lightest at 0.5.
constexpr std::array<BuiltInPalette, 11> kPalettes{{
    {"classic", "Amber, teal and rose",
     "#e9ad4c #48cfdc #f79aaa #a0b8f8 #66d688 #dc9ff0 #f7a283 #6cc3f7 #bfc343",
     "0 #140f38, 0.16 #7a2a74, 0.3 #e2655a, 0.41 #f6bd5a, 0.5 #fff6dc, 0.63 #6fd6d0, 0.8 #22649e"},
    {"ember", "Coals and flame", "#f08a3c #d9485c #f6cf62 #9c5a9e #c9a189 #e86fa0",
     "0 #10060c, 0.15 #5c1020, 0.29 #c93a18, 0.4 #f79c26, 0.5 #fff3c2, 0.66 #c98358, 0.84 #472238"},
    {"lagoon", "Shallow sea and sand", "#3fc4c0 #efd9a2 #4f8fdc #f0917c #86d49a #9d9be0",
     "0 #04142b, 0.17 #0b4a7a, 0.32 #1aa5b0, 0.43 #9be6cf, 0.5 #fcf6dc, 0.64 #dfb074, 0.82 "
     "#3a5068"},
    {"moss", "A forest floor", "#8fb85a #dcae5e #4f9c8a #c8744e #d6d9a0 #8b7fa8",
     "0 #0c160e, 0.17 #1f4d2c, 0.33 #6c9a3a, 0.5 #f4f0c0, 0.66 #cf9a48, 0.83 #5a3320"},
    {"orchid", "Violet, pink and a little gold", "#c583e8 #f78fb8 #7f95f0 #f2cf85 #7fd6d0 #b05a9a",
     "0 #120826, 0.17 #4a1f86, 0.33 #c04fb4, 0.43 #fba3c4, 0.5 #fff0ea, 0.66 #8fb0f4, 0.84 "
     "#2b3580"},
    {"glacier", "Ice under a low sun", "#9fd4f0 #5f86c8 #e8d8cf #6cc0bc #b6aee0 #eab29a",
     "0 #081426, 0.2 #28527e, 0.37 #7fc0e0, 0.5 #f8fcff, 0.63 #ecc8b8, 0.8 #5c5a8a"},
    {"neon", "Signs at night", "#ff4fa8 #19e0f0 #c8f030 #9a6bff #ff9a1f #2cf0a0",
     "0 #06020f, 0.14 #3a0a8a, 0.28 #f01c98, 0.4 #ffb02e, 0.5 #fbffb0, 0.63 #22f0c8, 0.8 #1246d0"},
    {"sorbet", "Pastels", "#f9b8c0 #a8e2d0 #fbe0a0 #bcc4f4 #dcb8ec #c8e6a4",
     "0 #6a6296, 0.18 #d08cb8, 0.35 #fbc2ac, 0.5 #fffbe0, 0.67 #b0e8d4, 0.84 #80a8dc"},
    {"metals", "Gold, copper and steel", "#dcb252 #c87c58 #9fb0bf #6fa898 #d9cfc0 #8a7a9a",
     "0 #120d0a, 0.18 #5e3318, 0.35 #c8903a, 0.5 #fff4d0, 0.64 #aab4bc, 0.83 #38424e"},
    {"clear", "For colour-blind viewers: blues and yellows that also differ in lightness",
     "#f2c230 #4a7fd8 #b4532a #b8dcf8 #8a8a8a #34347e",
     "0 #0a1440, 0.25 #3f74c4, 0.5 #fdfae6, 0.75 #c09a1c"},
    {"print", "For paper: within the range of inks, and distinct in grey",
     "#ecd9a0 #7fa9c0 #a85a50 #a9c4a0 #5a5c80 #d8a488",
     "0 #2e3440, 0.25 #7f9cb4, 0.5 #ffffff, 0.75 #b89878"},
}};

}  // namespace

std::span<const BuiltInPalette> built_in_palettes() {
  return kPalettes;
}

std::vector<std::string_view> built_in_palette_names() {
  std::vector<std::string_view> names(kPalettes.size());
  std::ranges::transform(kPalettes, names.begin(), &BuiltInPalette::name);
  return names;
}

Gradient greys() {
  // Light is mixed between stops, so the way to middle grey needs stops of its own.
  return parse_gradient(
      "0 #000, 0.125 #404040, 0.25 #808080, 0.5 #fff, 0.75 #808080, 0.875 #404040");
}

Palette filled(Palette palette) {
  if (!palette.colours.empty() && !palette.gradient.empty()) {
    return palette;
  }
  const BuiltInPalette& built_in =
      kPalettes.at(parse_choice(palette.name, built_in_palette_names()));
  if (palette.colours.empty()) {
    palette.colours = parse_colours(built_in.colours);
  }
  if (palette.gradient.empty()) {
    palette.gradient = parse_gradient(built_in.gradient);
  }
  return palette;
}

}  // namespace basins
