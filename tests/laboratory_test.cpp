// The tables that papers print, from the command line.

#include <nlohmann/json.hpp>

#include "tests/expect.h"

namespace basins {
namespace {

nlohmann::json rows_of(std::vector<std::string> arguments) {
  arguments.insert(arguments.end(), {"--format", "json"});
  const Outcome outcome = run_basins(arguments);
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  return nlohmann::json::parse(outcome.out).at("rows");
}

TEST(Laboratory, AnOrbitHasAsManyRightDigitsAsAreAskedFor) {
  const Outcome outcome =
      run_basins({"orbit", "--formula", "z^2 - 2", "--start", "1", "--digits", "60"});
  // 577/408, and the root of 2.
  EXPECT_CONTAINS(outcome.out,
                  "3 1.41421568627450980392156862745098039215686274509803921568627 0\n");
  EXPECT_TRUE(
      outcome.out.ends_with("7 1.41421356237309504880168872420969807856967187537694807317668 0\n"))
      << outcome.out;
  const Outcome dottie = run_basins({"orbit", "--map", "cos(z)", "--start", "1", "--digits", "30"});
  EXPECT_TRUE(dottie.out.ends_with(" 0.739085133215160641655312087674 0\n"));
}

TEST(Laboratory, StepsGiveTheComputedOrder) {
  const nlohmann::json rows =
      rows_of({"steps", "--method", "newton,kung-traub-8", "--formula", "z^2 - 2", "--formula",
               "cos(z) - z", "--start", "1", "--start", "1.5"});
  ASSERT_EQ(rows.size(), 8);
  // 1, 3/2, 17/12, 577/408 and 665857/470832, whose square is 2 + 1/470832^2.
  EXPECT_EQ(rows[0]["step_2"], "8.33e-2");
  EXPECT_EQ(rows[0]["step_4"], "2.12e-6");
  EXPECT_EQ(rows[0]["residual"], "4.51e-12");
  EXPECT_EQ(rows[7]["computed_order"], "8.0000");

  // It lands on the root, and the next step has no value.
  const nlohmann::json exact =
      rows_of({"steps", "--method", "king", "--formula", "z - 1", "--start", "3"});
  EXPECT_TRUE(exact[0]["computed_order"].is_null());
  EXPECT_CONTAINS(run_basins({"steps", "--start", "2", "--format", "latex"}).out,
                  "$5.83 \\times 10^{-1}$");
}

TEST(Laboratory, PointsHaveTheirMultipliers) {
  // For z^2 - 1, Chebyshev's method has extraneous fixed points at +-1/sqrt(5).
  const nlohmann::json rows = rows_of({"points", "--method", "chebyshev", "--formula", "z^2 - 1"});
  ASSERT_EQ(rows.size(), 8);
  EXPECT_EQ(rows[0]["kind"], "superattracting, root");
  EXPECT_EQ(rows[3]["kind"], "repelling, extraneous");
  EXPECT_EQ(rows[2]["re"], "0.44721359549995794");
  EXPECT_EQ(rows[3]["multiplier_re"], "6");
  EXPECT_EQ(rows[4]["multiplier_re"], "2.666666667");
  EXPECT_EQ(rows[7]["kind"], "pole");

  const nlohmann::json searched = rows_of({"points", "--map", "cos(z)", "--width", "3"});
  EXPECT_EQ(searched[2]["multiplier_re"], "-0.6736120292");
}

TEST(Laboratory, PointsAreRightForCloseFarAndComplexRoots) {
  EXPECT_EQ(rows_of({"points", "--formula", "z(z - 1e-9)"})[0]["kind"], "superattracting, root");
  EXPECT_EQ(rows_of({"points", "--formula", "z^3 - 1e180"})[3]["multiplier_re"], "1.5");
  // The step is linear, so it has only its root and infinity.
  EXPECT_EQ(rows_of({"points", "--formula", "z^2 - 2i z - 1", "--method", "chebyshev"}).size(), 2);
  EXPECT_EQ(rows_of({"points", "--map", "(z^2 + 1)z/(z - i)"}).size(), 4);
}

TEST(Laboratory, ComparesAFamilyAndSweepsItsParameter) {
  const TemporaryFolder folder;
  const nlohmann::json rows =
      rows_of({"compare", "--method", "king,ostrowski", "--sweep", "b=0:2:3", "--size", "32x32",
               "--time", "--sheet", folder / "a.png", "--device", "cpu"});
  ASSERT_EQ(rows.size(), 4);
  EXPECT_EQ(rows[1]["parameters"]["b"], "1");
  EXPECT_NEAR(rows[0]["mean_steps"], rows[3]["mean_steps"], 0.01);
  EXPECT_GT(rows[0]["seconds"], 0);
  EXPECT_GT(read_png(folder / "a.png").size.height, 2500);

  const nlohmann::json members =
      rows_of({"compare", "--method", "king:b=2,king", "--param", "b=1", "--size", "32x32"});
  EXPECT_EQ(members[0]["mean_steps"], rows[2]["mean_steps"]);
  EXPECT_EQ(members[1]["mean_steps"], rows[1]["mean_steps"]);
}

TEST(Laboratory, RefusesWithTheCause) {
  for (const auto& [arguments, cause] :
       {std::pair{std::vector<std::string>{"compare", "--method", "king:c=1"}, "'c'"},
        {{"compare", "--sweep", "b=0:1:3"}, "has a use for"},
        {{"compare", "--method", "king", "--sweep", "b=0:1"}, "b=0:2:9"},
        {{"compare", "--method", "king: b=1", "--sweep", "b=0:1:3"}, "changes nothing"},
        {{"orbit", "--start", "1", "--digits", "1e6"}, "10000"},
        {{"steps", "--start", "1", "--steps", "31"}, "30"},
        {{"points", "--method", "secant"}, "memory"},
        {{"methods", "--formula", "z^2 - 1"}, "--start"},
        {{"roots", "--system", "x^2 - y"}, "two equations"}}) {
    const Outcome outcome = run_basins(arguments);
    EXPECT_EQ(outcome.status, 2) << cause;
    EXPECT_CONTAINS(outcome.err, cause);
  }
}

}  // namespace
}  // namespace basins
