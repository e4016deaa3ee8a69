#include <algorithm>
#include <cmath>
#include <set>

#include "compute/backends/device/every_backend_test.h"
#include "compute/backends/passes/sampler.h"
#include "compute/backends/passes/whole_frame.h"
#include "compute/kernel/antialias.h"
#include "compute/plans/planner/planner.h"
#include "compute/plans/shading/styling.h"
#include "compute/scenes/colour/palette.h"
#include "compute/scenes/scene/gallery.h"
#include "compute/scenes/scene/palettes.h"
#include "tests/support.h"

namespace basins {
namespace {

constexpr std::array kLooks{Look::kRoots,   Look::kSteps,    Look::kRelief,
                            Look::kLines,   Look::kTraps,    Look::kPhase,
                            Look::kStripes, Look::kTriangle, Look::kCurvature};

double share_within(int levels, const std::vector<Rgba8>& a, const std::vector<Rgba8>& b) {
  double within = 0;
  for (std::size_t k = 0; k < a.size(); ++k) {
    within += difference(a[k], b[k]) <= levels ? 1 : 0;
  }
  return within / static_cast<double>(a.size());
}

/// Each pixel is the mean, in linear light, of a square of this many a side.
std::vector<Rgba8> reduced(const Image& image, int factor) {
  const Size size{image.size.width / factor, image.size.height / factor};
  std::vector<Rgba8> pixels;
  std::vector<Rgba8> square;
  for (int k = 0; std::cmp_less(k, size.area()); ++k) {
    square.clear();
    for (int j = 0; j < factor * factor; ++j) {
      const int row = k / size.width * factor + j / factor;
      square.push_back(image.pixels[row * image.size.width + k % size.width * factor + j % factor]);
    }
    pixels.push_back(
        kernel::mean_colour<float>(square.data(), factor * factor, linear_levels().data(), 0U));
  }
  return pixels;
}

class Looks : public EveryBackend {
 protected:
  Image paint(const Scene& scene) { return paint_frame(backend(), Planner().plan(scene)).image; }

  /// How many pixels of each row are ink.
  std::vector<int> ink_by_row(const Scene& scene) {
    const Image image = paint(scene);
    std::vector<int> counts(scene.size.height);
    for (std::size_t k = 0; k < image.pixels.size(); ++k) {
      counts[k / scene.size.width] += difference(image.pixels[k], 0) < 130 ? 1 : 0;
    }
    return counts;
  }
};
INSTANTIATE_TEST_SUITE_P(On, Looks, EveryBackend::each_device(), EveryBackend::name_of);

TEST_P(Looks, DifferFromEachOtherAndAreTheSameAtAnySize) {
  for (const char* method : {"newton", "halley"}) {
    std::vector<std::vector<Rgba8>> seen;
    for (const Look look : kLooks) {
      Scene scene = scene_of("z^3-2z+2", "0.1+0.2i", "3", {160, 90});
      scene.method = method;
      scene.colouring = {{{.look = look, .line_width = 20}}};
      const std::vector<Rgba8> small = paint(scene).pixels;
      scene.size = {480, 270};
      EXPECT_GT(share_within(12, small, reduced(paint(scene), 3)), 0.9)
          << method << static_cast<int>(look);
      for (const std::vector<Rgba8>& other : seen) {
        EXPECT_LT(share_within(12, small, other), 0.7) << method << static_cast<int>(look);
      }
      seen.push_back(small);
    }
  }
}

TEST_P(Looks, DoNotShowWhereTheHostHandsOver) {
  for (const char* centre : {"0.5386086725+0.4172044837i", "-0.793700526+0.000000001i"}) {
    for (const Look look : kLooks) {
      // Double takes every step itself here, and float leaves the first ones to the host.
      Scene scene = scene_of("z^3-1", centre, "1e-7", {160, 90});
      scene.colouring = {{{.look = look, .line_width = 20}}};
      const Image handed_over = paint(scene);
      const bool needs_double = look == Look::kTraps || is_texture(look);
      ASSERT_TRUE(needs_double || Planner().plan(scene).key.skipped > 0);
      scene.precision = Precision::kDouble;
      ASSERT_EQ(Planner().plan(scene).key.skipped, 0);
      EXPECT_GT(share_within(8, handed_over.pixels, paint(scene).pixels), 0.95)
          << centre << static_cast<int>(look);
    }
  }
}

TEST_P(Looks, ABoundaryLineHasItsWidthAnywhere) {
  // The basins of z^2 - 1 meet on the imaginary axis. The line is 10 pixels wide, with its blur.
  for (const char* method : {"newton", "halley", "ostrowski"}) {
    for (const char* width : {"20", "0.01", "1e-40"}) {
      Scene scene = scene_of("z^2-1", "0.3i", width, {480, 120});
      scene.method = method;
      scene.colouring = {{{.look = Look::kLines, .line_width = 40}}};
      const auto [thinnest, thickest] = std::ranges::minmax(ink_by_row(scene));
      EXPECT_GE(thinnest, 6) << method << width;
      EXPECT_LE(thickest, 10) << method << width;
    }
  }
}

TEST_P(Looks, SixteenBitsHoldTheSamePictureWithFinerSteps) {
  for (const Look look : {Look::kRoots, Look::kRelief}) {
    Scene scene = scene_of("z^4-z+1", "0", "4", {200, 120});
    scene.colouring.base().look = look;
    std::vector<Rgba8> rounded;
    std::set<int> reds;
    paint_light_bands(backend(), with_light(Planner().plan(scene)), {},
                      [&](const std::vector<Light>& band) {
                        for (const Light light : band) {
                          rounded.push_back(to_rgba(to_colour(light)));
                          reds.insert(to_rgb16(light).red);
                        }
                      });
    EXPECT_GT(share_within(3, rounded, paint(scene).pixels), 0.99);
    EXPECT_GT(reds.size(), 5000);
  }
}

TEST_P(Looks, AGradientHasNoBandsAndNoSeam) {
  Scene scene = scene_of("z^3-1", "40+0.01i", "70", {4000, 1});
  scene.colouring = {{{.look = Look::kSteps, .density = 2}},
                     {.gradient = parse_gradient("0 #444, 1 #fff")}};
  const std::vector<Rgba8> line = paint(scene).pixels;
  EXPECT_GT(std::set(line.begin(), line.end()).size(), 150);
  for (std::size_t x = 1; x < line.size(); ++x) {
    ASSERT_LE(difference(line[x - 1], line[x]), 4) << x;
  }
}

TEST_P(Looks, LayersBlendAsTheirOwnPicturesWouldInAPaintingProgram) {
  const auto formula = [](Blend blend, double below, double own) {
    const double lighter =
        below < 0.25 ? ((16 * below - 12) * below + 4) * below : std::sqrt(below);
    const std::array levels{
        own, below * own, 1 - (1 - below) * (1 - own),
        below < 0.5 ? 2 * below * own : 1 - 2 * (1 - below) * (1 - own),
        below + (2 * own - 1) * (own < 0.5 ? below * (1 - below) : lighter - below)};
    return levels.at(static_cast<std::size_t>(blend));
  };
  for (const char* text : {"z^4 - z + 1", "sin(z) - z/3"}) {
    Scene scene = scene_of(text, "0.1+0.2i", "3", {96, 54});
    scene.samples = 1;
    std::vector<Layer> layers{{.look = Look::kRelief},
                              {.look = Look::kStripes, .stripes = 3, .opacity = 0.7},
                              {.look = Look::kTraps, .trap = TrapShape::kCross, .opacity = 0.5},
                              {.look = Look::kTraps, .trap_center = DecimalComplex::parse("i")}};
    std::vector<Image> alone;
    for (const Layer& layer : layers) {
      scene.colouring.layers = {layer};
      alone.push_back(paint(scene));
    }
    for (const int first_blend : {0, 2}) {
      std::vector<Rgba8> expected = alone.front().pixels;
      for (int k = 1; k < kernel::kMostLayers; ++k) {
        layers[k].blend = static_cast<Blend>(first_blend + k - 1);
        std::ranges::transform(
            expected, alone[k].pixels, expected.begin(), [&](Rgba8 below, Rgba8 own) {
              Rgba8 mixed = kernel::kOpaque;
              for (const unsigned shift : {0U, 8U, 16U}) {
                const double level = (below >> shift & 255U) / 255.0;
                const double blended =
                    formula(layers[k].blend, level, (own >> shift & 255U) / 255.0);
                mixed |= static_cast<Rgba8>(
                             std::lround(255 * std::lerp(level, blended, layers[k].opacity)))
                         << shift;
              }
              return mixed;
            });
      }
      scene.colouring.layers = layers;
      EXPECT_GT(share_within(4, expected, paint(scene).pixels), 0.97) << text << first_blend;
    }
  }
}

TEST_P(Looks, TexturesHaveNoEdgeWhereTheStepCountChanges) {
  // The first line runs out from near a root, and the second through the escape bands of a map.
  Scene of_map = scene_of("z^2 + 0.2", "6+1i", "9", {4000, 1});
  make_map(of_map);
  for (Scene scene : {scene_of("z^3-1", "21+0.3i", "39", {4000, 1}),
                      scene_of("sin(z)", "0.7+0.3i", "1", {4000, 1}), of_map}) {
    for (const Look look : {Look::kStripes, Look::kTriangle, Look::kCurvature}) {
      scene.samples = 1;
      scene.colouring = {{{.look = look, .stripes = 2}}, {.gradient = greys()}};
      const std::vector<Rgba8> line = paint(scene).pixels;
      int jump = 0;
      for (std::size_t x = 1; x < line.size(); ++x) {
        jump = std::max(jump, difference(line[x - 1], line[x]));
      }
      EXPECT_LE(jump, 5) << scene.formula << static_cast<int>(look);
      EXPECT_GT(std::set(line.begin(), line.end()).size(), 4)
          << scene.formula << static_cast<int>(look);
    }
  }
}

TEST_P(Looks, TexturesStayTheSameAtAnyDepth) {
  // Around this point of a 2-cycle the picture repeats with every factor of 6.
  const auto at_depth = [&](Look look, int factors) {
    Scene scene = scene_of(
        "z^3-1",
        "0.5386086725079709304398233916298376238148+0.4172044837492511998055405636058771433696i",
        "1", {96, 54});
    scene.view.width = Decimal(std::pow(6.0, -factors));
    scene.colouring.base().look = look;
    return paint(scene).pixels;
  };
  for (const Look look : {Look::kStripes, Look::kTriangle, Look::kCurvature}) {
    for (const int factors : {22, 40}) {
      EXPECT_GT(share_within(6, at_depth(look, 14), at_depth(look, factors)), 0.9) << factors;
    }
  }
}

TEST_P(Looks, ATransferCurveCalmsLongOrbits) {
  // Far out, the count of z^8 - 1 grows by 17 for each factor of ten.
  const auto laps = [&](Transfer transfer) {
    Scene scene = scene_of("z^8-1", "5e5+i", "999990", {4000, 1});
    scene.samples = 1;
    scene.colouring = {{{.look = Look::kSteps, .density = 20, .transfer = transfer}},
                       {.gradient = greys()}};
    const std::vector<Rgba8> line = paint(scene).pixels;
    int crossings = 0;
    for (std::size_t x = 100; x < line.size(); ++x) {
      crossings += (line[x] & 128U) != (line[x - 1] & 128U) ? 1 : 0;
    }
    return crossings / 2.0;
  };
  EXPECT_GT(laps(Transfer::kLinear), 1.8 * laps(Transfer::kRoot));
  EXPECT_GT(laps(Transfer::kRoot), 1.8 * laps(Transfer::kLog));
  EXPECT_GT(laps(Transfer::kLog), 2);
}

TEST(AntiAliasing, SamplesAtTheEdgesAloneAreAsGoodAsSamplesEverywhere) {
  const FramePlan plan = Planner().plan(scene_of("z^3-1", "0", "5", {3840, 2160}));
  const Image adaptive = paint_frame(*open_cpu(), plan).image;

  // Every third pixel of each row gets all its samples.
  const SimdTarget& target = *usable_simd_targets().front();
  std::vector<unsigned> list(1280);
  std::vector<unsigned> samples(list.size() * plan.samples);
  std::vector<Rgba8> uniform(adaptive.pixels.size());
  kernel::SampleJob job = job_for(plan, {0, 0, 3840, 2160}, 1);
  job.listed = list.data();
  job.listed_count = 1280;
  job.samples = plan.samples;
  job.colours = samples.data();
  double wrong = 0;
  for (unsigned row = 0; row < 2160; ++row) {
    std::ranges::generate(
        list, [pixel = 3840 * row + row % 3]() mutable { return std::exchange(pixel, pixel + 3); });
    target.run_float(plan.first_try.on_host<float>(), {}, job);
    target.average(job, linear_levels().data(), {uniform.data()});
    for (const unsigned pixel : list) {
      wrong += difference(adaptive.pixels[pixel], uniform[pixel]) > 4 ? 1 : 0;
    }
  }
  RecordProperty("share_wrong", wrong / (1280 * 2160));
  EXPECT_LT(wrong / (1280 * 2160), 0.001);
}

TEST_P(Looks, EveryGallerySceneHasSomethingToShow) {
  for (const std::string_view name : gallery_names()) {
    Scene scene = gallery_scene(name);
    scene.size = {96, 54};
    scene.samples = 1;
    const FramePlan plan = Planner().plan(scene);
    const std::vector<Rgba8> pixels = paint_frame(backend(), plan).image.pixels;
    EXPECT_GT(std::set(pixels.begin(), pixels.end()).size(), 100) << name;
    EXPECT_TRUE(plan.notes.empty()) << name;
  }
}

}  // namespace
}  // namespace basins
