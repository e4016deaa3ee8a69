#include "app/ui/panels/colour_panel.h"

#include <algorithm>
#include <array>
#include <random>
#include <utility>

#include "app/ui/toolkit/colour_widgets.h"
#include "app/ui/toolkit/theme.h"
#include "app/ui/toolkit/widgets.h"
#include "base/formatted.h"
#include "compute/scenes/colour/palette.h"
#include "compute/scenes/scene/palettes.h"
#include "compute/scenes/variation/dealing.h"

namespace basins {
namespace {

struct LayerSlider {
  const char* name;
  double Layer::* member;
  SliderRange range;
};

constexpr LayerSlider kContrast{"Contrast", &Layer::contrast, {0.2, 5, "%.2f", true}};
constexpr LayerSlider kDensity{"Density", &Layer::density, {0.05, 10, "%.2f", true}};
constexpr LayerSlider kShift{"Shift", &Layer::shift};
constexpr LayerSlider kLamp{"Lamp", &Layer::lamp, {0, 360, "%.0f°"}};
constexpr LayerSlider kRelief{"Relief", &Layer::relief};
constexpr LayerSlider kLineWidth{"Line width", &Layer::line_width, {0.5, 20, "%.2f", true}};
constexpr LayerSlider kTrapSize{"Size", &Layer::trap_size, {0.05, 4, "%.2f", true}};
constexpr LayerSlider kOpacity{"Opacity", &Layer::opacity};

// These two are in the order of Look.
constexpr std::array kLookTitles{
    "Roots, shaded by steps", "Nearest root, flat", "Steps, through the gradient", "Relief",
    "Boundary lines",         "Orbit traps",        "Phase of the last iterate",   "Stripes",
    "Triangle inequality",    "Curvature"};
constexpr std::array<std::array<const LayerSlider*, 2>, kLookTitles.size()> kSliders{
    {{&kContrast},
     {},
     {&kDensity, &kShift},
     {&kLamp, &kRelief},
     {&kLineWidth, &kContrast},
     {&kTrapSize, &kShift},
     {&kShift, &kContrast},
     {&kDensity, &kShift},
     {&kDensity, &kShift},
     {&kDensity, &kShift}}};

void draw_slider(const LayerSlider& own, Layer& layer) {
  const LayerNumber& number = *std::ranges::find(layer_numbers(), own.member, &LayerNumber::member);
  double& value = layer.*own.member;
  field_name(own.name);
  slider(formatted("##{}", own.name).c_str(), value, own.range);
  value = std::clamp(value, number.least, number.most);
  tooltip(number.help);
}

void draw_controls_of_look(Layer& layer) {
  if (layer.look == Look::kTraps) {
    field_name("Trap");
    choose_named("##trap", layer.trap, trap_names());
    tooltip("An orbit glows if it passes near this shape. Drag it on the picture.");
  } else if (layer.look == Look::kSteps) {
    field_name("Transfer");
    choose_named("##transfer", layer.transfer, transfer_names());
    tooltip("Root and log run through the gradient more slowly where orbits are long.");
  } else if (layer.look == Look::kStripes) {
    double stripes = layer.stripes;
    field_name("Stripes");
    slider("##stripes", stripes, {1, 16, "%.0f"});
    tooltip("How many stripes go round");
    layer.stripes = static_cast<int>(std::clamp<double>(stripes, 1, kMaxStripes));
  }
  for (const LayerSlider* own : kSliders.at(static_cast<std::size_t>(layer.look))) {
    if (own != nullptr) {
      draw_slider(*own, layer);
    }
  }
}

/// A button for each, and those that change the stack.
void draw_stack(std::vector<Layer>& layers, std::size_t& chosen) {
  field_name("Layer");
  const float side = share_of_row(kernel::kMostLayers + 3);
  ImGui::PushStyleVarX(ImGuiStyleVar_FramePadding, 0);
  for (std::size_t k = 0; k < layers.size(); ++k) {
    ImGui::PushStyleColor(ImGuiCol_Button,
                          ImGui::GetColorU32(k == chosen ? ImGuiCol_Header : ImGuiCol_Button));
    if (button(std::to_string(k + 1).c_str(),
               kLookTitles.at(static_cast<std::size_t>(layers[k].look)), true, side)) {
      chosen = k;
    }
    ImGui::PopStyleColor();
    ImGui::SameLine();
  }
  if (button("+", "Lay another look over these", layers.size() < kernel::kMostLayers, side)) {
    chosen = layers.size();
    layers.push_back({.look = Look::kStripes, .gradient = greys(), .blend = Blend::kSoftLight});
  }
  if (chosen > 0) {
    ImGui::SameLine();
    if (button("↓", "Move this layer down; the first one stays", chosen > 1, side)) {
      std::swap(layers[chosen - 1], layers[chosen]);
      --chosen;
    }
    ImGui::SameLine();
    if (button("×", "Remove this layer", true, side)) {
      layers.erase(layers.begin() + static_cast<std::ptrdiff_t>(chosen--));
    }
  }
  ImGui::PopStyleVar();
}

/// For a layer over the first.
void draw_blending(Layer& layer) {
  field_name("Blend");
  choose_named("##blend", layer.blend, blend_names());
  tooltip(
      "How it changes the layers below. In overlay and soft light, middle grey changes nothing.");
  draw_slider(kOpacity, layer);
  field_name("Gradient");
  if (ImGui::BeginCombo("##gradient", layer.gradient.empty() ? "the palette's" : "its own",
                        ImGuiComboFlags_HeightLarge)) {
    layer.gradient = ImGui::Selectable("the palette's") ? Gradient() : layer.gradient;
    layer.gradient = ImGui::Selectable("greys") ? greys() : layer.gradient;
    for (const BuiltInPalette& built_in : built_in_palettes()) {
      if (ImGui::Selectable(std::string(built_in.name).c_str())) {
        layer.gradient = parse_gradient(built_in.gradient);
      }
    }
    ImGui::EndCombo();
  }
  tooltip("A gradient of its own also takes the place of the roots' colours.");
}

/// A row of the list, with the palette's colours beside its name.
bool palette_row(const Palette& palette, bool is_chosen, std::string_view help) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float height = ImGui::GetTextLineHeight();
  ImGui::PushID(&palette);
  const bool chosen = ImGui::Selectable("", is_chosen, 0, {theme::scaled(300), 0});
  ImGui::PopID();
  if (!help.empty()) {
    tooltip(help);
  }
  if (ImGui::IsItemVisible()) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const Palette whole = filled(palette);
    list.AddText(corner, theme::kText, shortened(palette.name, 14).c_str());
    for (std::size_t k = 0; k < std::min<std::size_t>(whole.colours.size(), 5); ++k) {
      const float x = corner.x + theme::scaled(128) + static_cast<float>(k) * height;
      list.AddCircleFilled({x, corner.y + height / 2}, 0.42F * height, to_rgba(whole.colours[k]));
    }
    draw_gradient(whole.gradient, {corner.x + theme::scaled(210), corner.y},
                  {theme::scaled(90), height});
  }
  return chosen;
}

void choose_palette(Palette& current, std::span<const Palette> imported) {
  field_name("Palette");
  if (ImGui::BeginCombo("##palette", shortened(current.name, 24).c_str(),
                        ImGuiComboFlags_HeightLarge)) {
    for (const BuiltInPalette& built_in : built_in_palettes()) {
      const Palette palette{std::string(built_in.name)};
      ImGui::PushID(&built_in);
      current = palette_row(palette, palette == current, built_in.description) ? palette : current;
      ImGui::PopID();
    }
    for (const Palette& palette : imported) {
      current = palette_row(palette, palette == current, "") ? palette : current;
    }
    ImGui::EndCombo();
  }
  tooltip("The roots' colours and the gradient. Click a root's dot above to give it its own.");
}

void choose_limit_colours(LimitColours& current) {
  field_name("No root");
  choose_named("##limit colours", current, std::array{"Automatic", "Dark colours", "Full colours"});
  tooltip(
      "The colours of cycles, escape, undecided orbits and fixed points that are no roots. "
      "Automatic is dark beside roots, and full where no root attracts.");
}

void draw_cycling(double& cycling) {
  bool is_on = cycling != 0;
  if (ImGui::Checkbox("Cycle", &is_on)) {
    cycling = is_on ? 0.1 : 0;
  }
  tooltip("Let the gradients run, here and in films");
  if (is_on) {
    same_line_as_field();
    slider("##cycling", cycling, {-0.5, 0.5, "%.3f laps a second"});
    cycling = std::clamp(cycling, -kMaxCycling, kMaxCycling);
  }
}

}  // namespace

void set_colouring(const Session& session, Actions& actions, const Colouring& colouring) {
  if (colouring == session.scene().colouring) {
    return;
  }
  const bool starts =
      ImGui::IsMouseClicked(ImGuiMouseButton_Left) || !ImGui::IsMouseDown(ImGuiMouseButton_Left);
  if (starts && !session.on_autopilot()) {
    actions.emplace_back(action::EndGesture{});
  }
  actions.emplace_back(action::SetColouring{colouring});
}

void deal_palette(const Session& session, Actions& actions) {
  Colouring colouring = session.scene().colouring;
  // The next seed gives another kind of palette.
  static std::uint32_t seed = std::random_device()();
  colouring.palette = dealt_palette(seed++);
  set_colouring(session, actions, colouring);
}

void ColourPanel::draw(const Session& session, Actions& actions,
                       std::span<const Palette> imported) {
  if (!section("Colour", false)) {
    return;
  }
  Colouring colouring = session.scene().colouring;
  choose_palette(colouring.palette, imported);
  chosen_ = std::min(chosen_, colouring.layers.size() - 1);
  draw_stack(colouring.layers, chosen_);
  Layer& layer = colouring.layers[chosen_];
  field_name("Look");
  choose_named("##look", layer.look, kLookTitles);
  tooltip("What the colours show. L goes to the next, in the first layer.");
  draw_controls_of_look(layer);
  if (chosen_ > 0) {
    draw_blending(layer);
  }
  if (Gradient gradient =
          layer.gradient.empty() ? filled(colouring.palette).gradient : layer.gradient;
      (layer.runs_through_gradient() || !layer.gradient.empty()) && gradient_.draw(gradient)) {
    (chosen_ == 0 ? colouring.palette.gradient : layer.gradient) = std::move(gradient);
  }
  if (std::ranges::any_of(colouring.layers, &Layer::runs_through_gradient)) {
    draw_cycling(colouring.cycling);
  }
  choose_limit_colours(colouring.limit_colours);
  set_colouring(session, actions, colouring);

  const float half = share_of_row(2);
  if (button("Deal a palette", "New colours, by chance (P)", true, half)) {
    deal_palette(session, actions);
  }
  ImGui::SameLine();
  if (button("Import…", "Read a Fractint .map, a GIMP .ggr or an Ultra Fractal .ugr file", true,
             half)) {
    actions.emplace_back(Request::kImportPalette);
  }
}

}  // namespace basins
