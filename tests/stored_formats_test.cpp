// Files of every format version, which must open for ever; damaged ones; and input past the limits.

#include <filesystem>

#include "app/io/film_file.h"
#include "app/io/png.h"
#include "app/io/scene_file.h"
#include "compute/formulas/formula/formula.h"
#include "compute/scenes/scene/scene_text.h"
#include "tests/expect.h"

namespace basins {
namespace {

namespace fs = std::filesystem;

/// The files in tests/fixtures must never change.
class StoredFormats : public testing::Test {
 protected:
  void SetUp() override {
    if (!fs::exists(fixtures)) {
      GTEST_SKIP() << "the sources are not on this machine";
    }
  }

  fs::path fixtures = fs::path(BASINS_SOURCE_DIR) / "tests/fixtures";
  TemporaryFolder folder;
};

TEST_F(StoredFormats, VersionOneKeyframesOpenWhole) {
  const std::vector<Scene> expected{{.formula = "z^3 - 1", .view = {{}, Decimal(5.0)}},
                                    {.formula = "z^4 - 1", .view = {{}, Decimal(0.5)}}};
  EXPECT_EQ(load_film_file(fixtures / "version-1-keyframes.json").scenes, expected);
}

TEST_F(StoredFormats, AVersionOneSceneOpensWhole) {
  const Scene expected{
      .formula = "z^3 + (c - 1)z - c",
      .method = "damped",
      .method_text = "param a = 1\nnext = z - a f(z)/f'(z)\n",
      .parameters = {{"a", DecimalComplex::parse("0.9+0.1i")},
                     {"c", DecimalComplex::parse("0.3+1.6i")}},
      .plane = "c",
      .start = "0",
      .view = {DecimalComplex::parse("0.305000000000000000000000000001+1.64i"), Decimal(0.5)},
      .size = {96, 64},
      .grid = Grid::kEdges,
      .stop = StopRule::kResidual,
      .tolerance = 1e-9,
      .max_steps = 300,
      .precision = Precision::kDouble,
      .samples = 4,
      .root_colours = {2, 0, 1},
      .colouring = {.layers = {{.look = Look::kTraps,
                                .contrast = 1.5,
                                .density = 2,
                                .shift = 0.25,
                                .lamp = 45,
                                .relief = 0.5,
                                .line_width = 3,
                                .trap = TrapShape::kCross,
                                .trap_size = 0.4}},
                    .palette = {"mine",
                                {{255, 136, 0}, {0, 136, 255}},
                                {{0, {0, 0, 0}}, {0.5, {255, 255, 255}}},
                                {{2, {255, 0, 0}}}}},
      .second_pane = {"halley",
                      {DecimalComplex::parse("0.1i"), Decimal(2.0)},
                      Beside::kHalf,
                      DecimalComplex::parse("0.2")}};
  EXPECT_EQ(load_scene(fixtures / "version-1.toml"), expected);
  EXPECT_EQ(run_basins({"render", fixtures / "version-1.toml", "-o", folder / "a.png"}).status, 0);
}

TEST_F(StoredFormats, AVersionOnePictureDrawsItselfAgain) {
  const fs::path stored = fixtures / "version-1.png";
  ASSERT_EQ(run_basins({"render", stored, "-o", folder / "a.png"}).status, 0);
  const Image old = read_png(stored);
  const Image again = read_png(folder / "a.png");
  ASSERT_EQ(again.size, old.size);
  std::size_t differing = 0;
  for (std::size_t k = 0; k < old.pixels.size(); ++k) {
    const auto green = [k](const Image& image) {
      return static_cast<int>(image.pixels[k] >> 8U & 0xFFU);
    };
    differing += std::abs(green(old) - green(again)) > 8 ? 1 : 0;
  }
  EXPECT_LT(differing, old.pixels.size() / 100);
}

TEST_F(StoredFormats, VersionTwoOpensWhole) {
  const Scene expected{.formula = "z^2 + c",
                       .is_map = true,
                       .parameters = {{"c", DecimalComplex::parse("-0.12+0.75i")}},
                       .plane = "c",
                       .start = "0",
                       .view = {{Decimal(-0.5)}, Decimal(3.5)},
                       .size = {48, 28},
                       .stop = StopRule::kStep,
                       .max_steps = 200,
                       .escape = 2.5,
                       .colouring = {.limit_colours = LimitColours::kDark}};
  EXPECT_EQ(load_scene(fixtures / "version-2.toml"), expected);
  EXPECT_EQ(load_scene(fixtures / "version-2.png"), expected);
  EXPECT_EQ(run_basins({"render", fixtures / "version-2.png", "-o", folder / "a.png"}).status, 0);
  EXPECT_EQ(load_scene(fixtures / "version-2-every-pixel.toml"), Scene{.every_pixel = true});
  EXPECT_TRUE(load_scene(fixtures / "version-2-inset.toml").has_inset());
  const std::vector<Scene> keyframes{{}, {.formula = "z^2 - 1", .is_map = true, .escape = 4}};
  EXPECT_EQ(load_film_file(fixtures / "version-2-keyframes.json").scenes, keyframes);
}

TEST_F(StoredFormats, AVersionTwoCompositionAndItsFilmOpenWhole) {
  const Scene expected{
      .view = {{Decimal(0.5)}, Decimal(4.0), -30, Projection::kSphere},
      .colouring = {.layers = {{.look = Look::kSteps, .transfer = Transfer::kRoot},
                               {.look = Look::kStripes,
                                .stripes = 7,
                                .gradient = {{0, {0, 0, 0}}, {0.5, {255, 255, 255}}},
                                .blend = Blend::kSoftLight,
                                .opacity = 0.5},
                               {.look = Look::kTraps,
                                .trap_center = DecimalComplex::parse("0.25i"),
                                .blend = Blend::kScreen}},
                    .hue_turns = DecimalComplex::parse("0.5i"),
                    .cycling = 0.25},
      .second_pane = {.pin = DecimalComplex::parse("1+i")},
      .marks = {.orbit = true, .axes = true},
      .timing = {1, 2.5, Easing::kSmooth}};
  EXPECT_EQ(load_scene(fixtures / "version-2-layers.toml"), expected);
  const FilmFile film = load_film_file(fixtures / "version-2.film");
  EXPECT_EQ(film.scenes, (std::vector{expected, Scene()}));
  EXPECT_EQ(film.format, (FilmFormat{{1080, 1350}, 25, true}));
}

TEST_F(StoredFormats, EveryTruncationOpensAsItWasOrIsRefused) {
  const std::string bytes = read_file(fixtures / "version-1.png");
  const Scene whole = load_scene(fixtures / "version-1.png");
  int refused = 0;
  for (std::size_t length = 0; length < bytes.size(); length += 1 + length / 100) {
    write_file(folder / "a.png", bytes.substr(0, length));
    const std::string error =
        input_error_of([&] { EXPECT_EQ(load_scene(folder / "a.png"), whole); });
    refused += error.starts_with(folder / "a.png") ? 1 : 0;
  }
  EXPECT_GT(refused, 200);

  // A scene file that was cut at the end of a line is a scene with more defaults.
  const std::string text = read_file(fixtures / "version-1.toml");
  write_file(folder / "a.toml", text.substr(0, text.find("- c")));
  EXPECT_REFUSED(load_scene(folder / "a.toml"), "line 2 is not valid TOML");
}

TEST(VersionOne, RunsThroughItsGradientAtAnEvenPace) {
  const auto transfer = [](const std::string& version) {
    return scene_from_text(scene_to_text(scene_from_text(version + "look = 'steps'")))
        .colouring.base()
        .transfer;
  };
  EXPECT_EQ(transfer("version = 1\n"), Transfer::kLinear);
  EXPECT_EQ(transfer(""), Transfer::kLinear);
  EXPECT_EQ(transfer("version = 2\n"), Transfer::kLog);
}

TEST(VersionOne, KeepsTheProductsThatAreNowRefused) {
  const std::string keys =
      "formula = 'Ei(z+1) + az(z-1) - z¹2'\nplane = 'a'\nstart = 'ia(a+ai(2))'";
  const Scene scene = scene_from_text("version = 1\n" + keys);
  EXPECT_EQ(scene.formula, "e i(z+1) + az(z-1) - z¹ 2");
  EXPECT_EQ(scene.start, "ia(a+a i(2))");
  EXPECT_EQ(formula_parameters(scene.formula), std::vector<std::string>{"a"});
  EXPECT_REFUSED(formula_parameters(scene_from_text("version = 2\n" + keys).formula), "'Ei'");
}

TEST(ForeignFiles, AreRefusedWithTheCause) {
  const TemporaryFolder folder;
  const auto png_with = [&](std::string_view keyword, std::string_view text) {
    OutputFile file(folder / "a.png");
    PngWriter(file, {{1, 1}}, {{keyword, std::string(text)}}).add_rows(std::vector<Rgba8>(1));
    file.commit();
    return folder / "a.png";
  };
  EXPECT_REFUSED(load_scene(png_with("Comment", "version = 1")), "holds no scene");
  EXPECT_REFUSED(load_scene(png_with(kSceneKeyword, "version = 3\nnew = 1")),
                 "from a newer basins");
  write_file(folder / "photo.png", std::string("\xFF\xD8\xFF\xE0\0\x10JFIF\0\1\1", 13));
  EXPECT_REFUSED(load_scene(folder / "photo.png"), "not a text file");
  EXPECT_REFUSED(scene_from_text("center = 0.5+2i"), "put it in quotes");
  EXPECT_REFUSED(scene_from_text("width = 1e500"), "put it in quotes");
  write_file(folder / "other.toml", "[package]\nname = 'other'\n");
  EXPECT_REFUSED(load_scene(folder / "other.toml"), "'package': there is no such key");
}

TEST(Limits, InputPastThemIsRefusedWithLittleMemoryAndTime) {
  const TemporaryFolder folder;
  write_file(folder / "degree.pol", "dri 0 2000000000 1 2 3");
  write_file(folder / "powers.csv", "power,coefficient\n2000000000,1\n0,1\n");
  write_file(folder / "digits.toml", "center = '0." + std::string(5'000'000, '7') + "'");
  write_file(folder / "long.toml", std::string(17U << 20U, '#'));
  std::string dotted;
  std::string parameters = "[parameters]\n";
  for (int k = 0; k < 200'000; ++k) {
    dotted += "a.";
    parameters += "a" + std::to_string(k) + " = 1e0\n";
  }
  write_file(folder / "dotted.toml", dotted + "b = 1");
  write_file(folder / "parameters.toml", parameters);
  const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
      {{"--size", "200001x1"}, "200000"},
      {{"--size", "99999999999x99999999999"}, "too large"},
      {{"--max-steps", "1000001"}, "1000000"},
      {{"--samples", "1e9"}, "256"},
      {{"--formula", "z^1001 - 1"}, "1000"},
      {{"--formula", "((z^999 + 1)^999 + 1)^999"}, "1000"},
      {{"--formula", "z - 9^9^9^9"}, "basins: "},
      {{"--formula", "z - 1e999999999"}, "basins: "},
      {{"--formula", std::string(50'000, '(') + "z"}, "basins: "},
      {{"--width", "1e-20001"}, "1e-20000"},
      {{"--center", "1e-999999999999"}, "50000"},
      {{"--dive", "20001"}, "20000"},
      {{"--poly", folder / "degree.pol"}, "1000"},
      {{"--poly", folder / "powers.csv"}, "1000"},
      {{"--poly", "/dev/zero"}, "basins: "},
      {{folder / "digits.toml"}, "50000"},
      {{folder / "dotted.toml"}, "2000 dots"},
      {{folder / "parameters.toml"}, "400 parameters"},
      {{folder / "long.toml"}, "16"}};
  // Sanitizers reserve terabytes, and read a file up to ten times as slowly.
  const std::string caps = kIsSanitized ? "ulimit -t 30" : "ulimit -d 400000; ulimit -t 3";
  for (const auto& [arguments, message] : cases) {
    std::vector<std::string> command{
        "sh",     "-c", caps + R"(; exec "$@")", "sh", basins_program(),
        "render", "-o", folder / "a.png"};
    command.insert(command.end(), arguments.begin(), arguments.end());
    const Outcome outcome = Process(command).wait();
    EXPECT_EQ(outcome.status, 2) << outcome.err.substr(0, 200);
    EXPECT_CONTAINS(outcome.err.substr(0, 400), message);
  }
}

}  // namespace
}  // namespace basins
