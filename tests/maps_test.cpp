#include <nlohmann/json.hpp>

#include "app/io/scene_file.h"
#include "tests/expect.h"

namespace basins {
namespace {

TEST(MapsCommandLine, AnOrbitIsTheMapsOwn) {
  const Outcome outcome = run_basins(
      {"orbit", "--map", "z^2 + c", "--param", "c=1", "--start", "0", "--max-steps", "4"});
  EXPECT_EQ(outcome.out, "0 0 0\n1 1 0\n2 2 0\n3 5 0\n4 26 0\n") << outcome.err;
}

TEST(MapsCommandLine, APictureHoldsItsMapUntilAFormulaReplacesIt) {
  const TemporaryFolder folder;
  const auto render = [&](std::vector<std::string> arguments, const char* name) {
    arguments.insert(arguments.begin(), {"render", "--size", "16x9", "-o", folder / name});
    const Outcome outcome = run_basins(arguments);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return load_scene(folder / name);
  };
  const Scene map = render({"--map", "z^2 + c", "--plane", "c", "--escape", "2"}, "map.png");
  EXPECT_EQ(map, (Scene{.formula = "z^2 + c",
                        .is_map = true,
                        .parameters = {{"c", {}}},
                        .plane = "c",
                        .view = {{}, Decimal(4.0)},
                        .size = {16, 9},
                        .escape = 2}));
  EXPECT_EQ(render({folder / "map.png"}, "again.png"), map);
  EXPECT_FALSE(render({folder / "map.png", "--formula", "z^3 - z + c"}, "formula.toml").is_map);

  // What only a search for roots can have is dropped.
  render({"--method", "halley", "--stop", "residual", "--tolerance", "0.1"}, "halley.toml");
  EXPECT_EQ(render({folder / "halley.toml", "--map", "z^2"}, "square.toml"),
            (Scene{.formula = "z^2", .is_map = true, .size = {16, 9}}));
}

TEST(MapsCommandLine, EachMapIsARowOfAComparison) {
  const Outcome outcome = run_basins({"compare", "--map", "z^2 + c", "--map", "z^3", "--param",
                                      "c=-1", "--size", "16x16", "--format", "csv"});
  EXPECT_CONTAINS(outcome.out, "\"z^2 + c\",\"map, c = -1\",256,");
  EXPECT_CONTAINS(outcome.out, "\"z^3\",\"map\",256,");
  const auto stats =
      nlohmann::json::parse(run_basins({"stats", "--map", "z^3", "--size", "16x16", "--json"}).out);
  EXPECT_EQ(stats.at("map"), "z^3");
  EXPECT_EQ(stats.at("unconverged"), 1);
  EXPECT_FALSE(stats.contains("formula") || stats.contains("method"));
}

TEST(MapsCommandLine, WhatNeedsRootsIsRefused) {
  const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
      {{"stats", "--formula", "z^2"}, "--formula and --map both give"},
      {{"compare", "--roots", "1, 2"}, "--roots and --map both give"},
      {{"stats", "--method", "newton"}, "a map has no method"},
      {{"stats", "--stop", "root"}, "a map has no f and no roots"},
      {{"stats", "--stop", "residual"}, "a map has no f and no roots"},
      {{"stats", "--plane", "root0"}, "a map has no roots"},
      {{"stats", "--plane", "q"}, "The map has no parameter 'q'"},
      {{"stats", "--param", "q=1"}, "the map has no parameter 'q'"},
      {{"stats", "--escape", "1e151"}, "at most 1e150"},
      {{"roots"}, "a map has no roots"}};
  for (auto [arguments, cause] : cases) {
    arguments.insert(arguments.end(), {"--map", "z^2 - 1"});
    const Outcome outcome = run_basins(arguments);
    EXPECT_EQ(outcome.status, 2) << cause;
    EXPECT_CONTAINS(outcome.err, cause);
  }
}

TEST(MapsCommandLine, TheMapIsOfferedToWhoeverTypesItAsAFormula) {
  const Outcome refused = run_basins({"roots", "--formula", "z^2+c"});
  EXPECT_EQ(refused.status, 2);
  EXPECT_CONTAINS(refused.err, "use --map, with --plane c");
  const Outcome solved = run_basins({"roots", "--formula", "z^2+c", "--param", "c=-4"});
  EXPECT_EQ(solved.out, "2 0 1\n-2 0 1\n");
  EXPECT_CONTAINS(solved.err, "use --map");
  EXPECT_EQ(run_basins({"roots", "--formula", "z^2-c", "--param", "c=4"}).err, "");
}

}  // namespace
}  // namespace basins
