// Pictures whose cells are filled, against those in which every pixel is followed.

#include <random>

#include "base/formatted.h"
#include "base/text.h"
#include "compute/backends/device/every_backend_test.h"
#include "compute/backends/passes/cell_corners.h"
#include "compute/formulas/method/method.h"
#include "compute/plans/planner/planner.h"
#include "compute/scenes/scene/gallery.h"
#include "compute/scenes/scene/palettes.h"
#include "compute/scenes/scene/scene_text.h"
#include "tests/support.h"

namespace basins {
namespace {

constexpr Size kFullHd{1920, 1080};
constexpr Region kMiddle{867, 469, 187, 141};

class Cells : public EveryBackend {
 protected:
  struct Painted {
    std::vector<Rgba8> colours;
    std::vector<float> fates;
  };

  Painted painted(const FramePlan& plan, const Region& region) {
    FrameRecords records(plan.size);
    Painted result{std::vector<Rgba8>(region.area())};
    backend_for(plan).paint(plan, {region, Quality::kFinal, 1, {}, &records}, result.colours);
    for (int y = region.y; y < region.y + region.height; ++y) {
      std::copy_n(records.at(region.x, y), region.width, std::back_inserter(result.fates));
    }
    return result;
  }

  double share_filled(const FramePlan& plan, const Region& region) {
    std::atomic<int> filled = 0;
    backend_for(plan).for_each_tile(plan, region, 1, [&](Sampler& sampler, const Region& tile) {
      kernel::Cells cells = CellCorners(sampler, plan, {tile, Quality::kFinal}).cells();
      if (cells.corners == nullptr) {
        return;
      }
      std::vector<unsigned> corners(cells.corner_of(tile.width - 1, tile.height - 1) +
                                    cells.stride + 2 - cells.corners);
      const std::size_t bytes = corners.size() * sizeof(unsigned);
      sampler.download(cells.corners, bytes, corners.data(), bytes, bytes, 1);
      cells.corners = corners.data();
      for (int k = 0; k < tile.width * tile.height; ++k) {
        filled += cells.fills(k % tile.width, k / tile.width) ? 1 : 0;
      }
    });
    return filled / static_cast<double>(region.area());
  }

  struct Compared {
    double share_filled;
    /// Whether two neighbours differ plainly, in colour or in fate.
    bool has_edge;
  };

  Compared expect_as_every_pixel(Scene scene, const Region& region = kMiddle) {
    scene.samples = 1;
    const FramePlan plan = Planner().plan(scene);
    const Painted found = painted(plan, region);
    scene.every_pixel = true;
    const Painted expected = painted(Planner().plan(scene), region);
    int wrong_fates = 0;
    int worst = 0;
    int worst_at = 0;
    bool has_edge = false;
    for (std::size_t k = 0; k < region.area(); ++k) {
      has_edge = has_edge ||
                 (k % region.width > 0 && (found.fates[k] != found.fates[k - 1] ||
                                           difference(found.colours[k], found.colours[k - 1]) > 8));
      wrong_fates += found.fates[k] != expected.fates[k] ? 1 : 0;
      if (const int off = difference(found.colours[k], expected.colours[k]); off > worst) {
        worst = off;
        worst_at = static_cast<int>(k);
      }
    }
    EXPECT_TRUE(wrong_fates == 0 && worst <= 4)
        << formatted("{} other fates; {} levels off at {}, {}\n{}", wrong_fates, worst,
                     region.x + worst_at % region.width, region.y + worst_at / region.width,
                     scene_to_text(scene));
    return {share_filled(plan, region), has_edge};
  }
};
INSTANTIATE_TEST_SUITE_P(On, Cells, EveryBackend::each_device(), EveryBackend::name_of);

Scene full_hd(std::string formula, std::string_view center, std::string_view width) {
  return scene_of(std::move(formula), center, width, kFullHd);
}

TEST_P(Cells, GiveEveryLookItsColours) {
  for (const char* formula : {"z^3 - 1", "(z^3 - 1)/(z^2 + 2)"}) {
    for (std::size_t look = 0; !is_texture(static_cast<Look>(look)); ++look) {
      Scene scene = full_hd(formula, "0.9+0.5i", "4");
      scene.colouring.base().look = static_cast<Look>(look);
      EXPECT_GT(expect_as_every_pixel(scene).share_filled, 0.1) << formula << ", look " << look;
    }
    Scene layered = full_hd(formula, "0.9+0.5i", "4");
    layered.colouring.layers = {{.look = Look::kRelief},
                                {.look = Look::kLines, .blend = Blend::kMultiply},
                                {.look = Look::kTraps, .blend = Blend::kOverlay}};
    EXPECT_GT(expect_as_every_pixel(layered).share_filled, 0.1) << formula;
  }
}

TEST_P(Cells, AreTheSameInAnySlices) {
  const FramePlan plan = Planner().plan(full_hd("z^3 - 2z + 2", "0.1", "3"));
  const std::vector<Rgba8> whole = painted(plan, kMiddle).colours;
  for (const Region part : {Region{1, 2, 61, 7}, {94, 71, 1, 1}, {3, 101, 184, 40}}) {
    const std::vector<Rgba8> colours =
        painted(plan, {kMiddle.x + part.x, kMiddle.y + part.y, part.width, part.height}).colours;
    for (int k = 0; k < std::ssize(colours); ++k) {
      ASSERT_EQ(colours[k],
                whole[(part.y + k / part.width) * kMiddle.width + part.x + k % part.width]);
    }
  }
}

TEST_P(Cells, AreFilledInQuickAndCoarseSlicesToo) {
  Scene scene = full_hd("z^3 - 1", "0.6+0.3i", "2");
  const auto quick = [&] {
    const Region region{301, 150, 97, 70};
    std::vector<Rgba8> colours(region.area());
    backend().paint(Planner().plan(scene), {region, Quality::kQuick, 3}, colours);
    return colours;
  };
  const std::vector<Rgba8> found = quick();
  scene.every_pixel = true;
  const std::vector<Rgba8> expected = quick();
  EXPECT_NE(found, expected);
  EXPECT_TRUE(
      std::ranges::equal(found, expected, [](Rgba8 a, Rgba8 b) { return difference(a, b) <= 4; }));
}

/// Each has something smaller than a cell in the middle of a wide basin, where equal corners would
/// miss it. A pixel's centre lies on it.
TEST_P(Cells, HideNothingThatIsSmall) {
  struct Case {
    const char* formula;
    const char* centre;
    const char* method = "newton";
  };
  const auto between_corners = [](const char* formula, const char* centre) {
    Scene scene = full_hd(formula, centre, "1.92");
    scene.view = scene.viewport().panned(2.5, 2.5);
    return scene;
  };
  for (const auto& [formula, centre, method] :
       {Case{"z^3 - 1 + 1e-8/(z - 1.30005 - 0.2i)", "1.3+0.2i"},
        {"(z^3 - 1)(z - 1.3 - 0.2i)/(z - 1.300001 - 0.2i)", "1.3+0.2i"},
        {"(z^3 - 1)(z - 1.3 - 0.2i)/(z - 1.300001 - 0.2i)", "1.3+0.2i", "halley"},
        {"(z^3 - 1) sqrt(1 - 1e-7/(z - 1.30001 - 0.2i)^2)", "1.3+0.2i"},
        {"(z^3 - 1) log(2.7 + 1e-5/(z - 1.300005 - 0.2i))", "1.3+0.2i"}}) {
    Scene scene = between_corners(formula, centre);
    scene.method = method;
    const Compared compared = expect_as_every_pixel(scene);
    EXPECT_TRUE(compared.has_edge) << formula;
    EXPECT_GT(compared.share_filled, 0.1) << formula;
  }
  // A small cycle, and the thin arms of a Mandelbrot set.
  EXPECT_TRUE(expect_as_every_pixel(full_hd("z^3 - 2z + 2", "0", "200")).has_edge);
  Scene plane = gallery_scene("mandelbrot-set");
  plane.size = kFullHd;
  for (const char* centre : {"-1.9+0.001i", "-0.75+0.05i", "-0.1+1.05i"}) {
    plane.view.center = DecimalComplex::parse(centre);
    EXPECT_GT(expect_as_every_pixel(plane).share_filled, 0.1) << centre;
  }
}

TEST_P(Cells, HideNoThinBandOfAGradient) {
  Scene scene = full_hd("z^3 - 1", "0.7+0.3i", "1");
  scene.colouring.base().look = Look::kSteps;
  for (const double density : {1.0, 4.0, 20.0}) {
    scene.colouring.base().density = density;
    scene.colouring.palette.gradient = parse_gradient(
        "0 #203040, 0.2 #203040, 0.201 #ffffff, 0.202 #203040, 0.5 #203040, 0.5005 "
        "#293949, 0.7 #293949");
    expect_as_every_pixel(scene);
  }
}

TEST_P(Cells, OnlyQuickPassesGiveUpLongOrbits) {
  Scene scene = gallery_scene("mandelbrot-set");
  scene.view = {DecimalComplex::parse("-0.75+0.04i"), Decimal(0.05)};
  scene.size = {48, 27};
  const FramePlan plan = Planner().plan(scene);
  PlanSpec patient = plan.spec();
  patient.quick_limit.reset();
  const auto colours = [&](const FramePlan& one, Quality quality) {
    std::vector<Rgba8> pixels(scene.size.area());
    backend().paint(one, {{0, 0, 48, 27}, quality}, pixels);
    return pixels;
  };
  EXPECT_NE(colours(plan, Quality::kQuick), colours(FramePlan(patient), Quality::kQuick));
  EXPECT_EQ(colours(plan, Quality::kFinal), colours(FramePlan(patient), Quality::kFinal));
}

/// Cells change which orbits run side by side. These are flung far out, where rare branches decide.
TEST_P(Cells, LeaveOtherOrbitsAlone) {
  Scene creeping = full_hd("z exp(z) - (0.7497+0.5338i)", "0.4538-1.4506i", "3.63");
  creeping.method = "double-newton";
  expect_as_every_pixel(creeping);
  expect_as_every_pixel(full_hd("atan(z^2) - (1.1701-1.0454i)", "0.1922+0.5884i", "1.2"));
}

TEST_P(Cells, FindNoGrainInAReliefWhereStepsContract) {
  Scene scene = full_hd("(z^3 - 1)/(z^2 + 2)", "0", "4");
  scene.colouring.base().look = Look::kRelief;
  const Region region{1610, 70, 120, 68};
  expect_as_every_pixel(scene, region);
  scene.every_pixel = true;
  EXPECT_FALSE(expect_as_every_pixel(scene, region).has_edge);
}

/// BASINS_SWEEP_SEED and BASINS_SWEEP_ROUNDS make it go on with other scenes.
TEST_P(Cells, AgreeWithEveryPixelOnRandomScenes) {
  std::mt19937 random(number_from_environment("BASINS_SWEEP_SEED", 1));
  const auto uniform = [&](double from, double to) {
    return std::uniform_real_distribution(from, to)(random);
  };
  const auto any_of = [&](const auto& list) { return list[random() % std::size(list)]; };
  const auto point = [&] {
    return formatted("{:.4f}{:+.4f}i", uniform(-1.5, 1.5), uniform(-1.5, 1.5));
  };
  constexpr std::array kFormulas{"(z - A)(z - B)(z - C)",
                                 "(z - A)^2 (z - B)(z^3 - C)",
                                 "z^7 - A",
                                 "z^5 + A z^2 + B",
                                 "(z^3 - A)/(z^2 - B)",
                                 "z^3 - A + 1e-6/(z - B)",
                                 "sin(z) - A z",
                                 "z exp(z) - A",
                                 "z^(3 + A) - 1",
                                 "log(z^2 - A) - B",
                                 "sqrt(z - A) - z^2",
                                 "atan(z^2) - A",
                                 "tan(z) - A",
                                 "asinh(z^3) - A"};
  const std::vector<std::string_view> methods = built_in_method_names();
  const int scenes = 12 * number_from_environment("BASINS_SWEEP_ROUNDS", 2);
  double filled = 0;
  for (int k = 0; k < scenes; ++k) {
    std::string formula;
    for (const char letter : std::string_view(any_of(kFormulas))) {
      formula += is_one_of(letter, "ABC") ? "(" + point() + ")" : std::string(1, letter);
    }
    Scene scene = full_hd(formula, point(), formatted("{:.3g}", std::exp2(uniform(-5, 3))));
    scene.method = k % 2 == 0 ? "newton" : any_of(methods);
    scene.colouring.base().look = static_cast<Look>(random() % static_cast<int>(Look::kStripes));
    if (random() % 3 == 0) {
      scene.colouring.layers.push_back(
          {.look = random() % 2 == 0 ? Look::kRelief : Look::kLines,
           .blend = static_cast<Blend>(random() % blend_names().size())});
    }
    scene.colouring.base().trap = static_cast<TrapShape>(random() % trap_names().size());
    scene.colouring.palette.name = any_of(built_in_palette_names());
    scene.colouring.base().density = std::exp2(uniform(-1, 3));
    scene.colouring.base().trap_size = std::exp2(uniform(-3, 1));
    if (k % 6 == 5) {
      scene.formula = formatted("z^{} + ({})/3", 2 + random() % 3, point());
      make_map(scene);
    }
    try {
      filled += expect_as_every_pixel(scene).share_filled / scenes;
    } catch (const InputError&) {
      continue;  // The method is for polynomials.
    }
  }
  EXPECT_GT(filled, 0.25);
}

}  // namespace
}  // namespace basins
