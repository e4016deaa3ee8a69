// `stats` and `compare`, from the command line.

#include <nlohmann/json.hpp>

#include "tests/expect.h"

namespace basins {
namespace {

TEST(Stats, PrintsItsFiguresWithTheirConditions) {
  const std::vector<std::string> words{"stats", "--formula",   "z^2-1", "--width",
                                       "4",     "--size",      "64x32", "--max-steps",
                                       "50",    "--tolerance", "1e-6"};
  EXPECT_CONTAINS(output_of(words),
                  "64x32 starts at the centres, width 4 about 0; stop: step, below 1e-06; at most "
                  "50 steps; double");

  std::vector<std::string> as_json = words;
  as_json.emplace_back("--json");
  const nlohmann::json result = nlohmann::json::parse(output_of(as_json));
  EXPECT_EQ(result["points"], 2048);
  EXPECT_EQ(result["unconverged"], 0);
  EXPECT_EQ(result["basins"][1], (nlohmann::json{{"re", -1}, {"im", 0}, {"share", 0.5}}));
  EXPECT_EQ(result["basin_entropy"], 0);
  EXPECT_NEAR(result["boundary_dimension"].get<double>(), 1, 0.05);
  EXPECT_EQ(result["conditions"]["max_steps"], 50);
}

TEST(Compare, CrossesMethodsWithFormulasAndGivesEachItsParameters) {
  const nlohmann::json rows = nlohmann::json::parse(
      output_of({"compare", "--method", "newton, king", "--method", "halley", "--formula", "z^3-c",
                 "--formula", "sin(z)", "--param", "b=2", "--param", "c=8", "--size", "32x32",
                 "--format", "json"}))["rows"];
  ASSERT_EQ(rows.size(), 6);
  EXPECT_EQ(rows[1]["parameters"], (nlohmann::json{{"b", "2"}, {"c", "8"}}));
  EXPECT_EQ(rows[5]["method"], "halley");
  EXPECT_EQ(rows[5]["formula"], "sin(z)");
  EXPECT_TRUE(rows[5]["parameters"].empty());

  const Outcome unused = run_basins({"compare", "--method", "newton,halley", "--param", "b=2"});
  EXPECT_EQ(unused.status, 2);
  EXPECT_CONTAINS(unused.err, "has a use for 'b=2'");
}

TEST(Compare, HoldsAllMethodsToOneRule) {
  // Relaxed with a = 1 is Newton's method, on another path.
  const nlohmann::json rows = nlohmann::json::parse(output_of(
      {"compare", "--method", "newton,relaxed", "--size", "32x32", "--format", "json"}))["rows"];
  EXPECT_EQ(rows[0]["conditions"], rows[1]["conditions"]);
  EXPECT_EQ(rows[0]["conditions"]["tolerance"], 1e-8);
  EXPECT_EQ(rows[0]["mean_steps"], rows[1]["mean_steps"]);
}

TEST(Compare, DrawsASheetWithALineForEachFormula) {
  const TemporaryFolder folder;
  output_of({"compare", "--method", "newton,halley,king", "--formula", "z^2-1", "--formula",
             "z^2+1", "--width", "4", "--size", "32x32", "--samples", "1", "--sheet",
             folder / "a.png"});
  const Image sheet = read_png(folder / "a.png");
  ASSERT_EQ(sheet.size.width, 3 * 1120);
  // From the middle of a picture, whose pixels are 1/225 apart.
  const auto at = [&](int column, int line, int right, int down) {
    return sheet.pixels.at((line * 1190 + 590 + down) * sheet.size.width + column * 1120 + 620 +
                           right);
  };
  constexpr Rgba8 kWhite = 0xFFFFFFFF;
  EXPECT_EQ(at(2, 0, 225, 0), kWhite) << "the mark of the root 1";
  EXPECT_EQ(at(0, 1, 0, -225), kWhite) << "the mark of the root i";
  EXPECT_NE(at(0, 1, 225, 0), kWhite);
  EXPECT_EQ(at(1, 1, 225, 456), 0xFF000000) << "the tick at 1";
  int ink = 0;
  for (int x = -100; x < 100; ++x) {
    ink += at(1, 0, x, -538) != kWhite ? 1 : 0;
  }
  EXPECT_GT(ink, 20) << "the title";

  EXPECT_CONTAINS(run_basins({"compare", "--sheet", folder / "a.pdf"}).err, "ends in .png");
}

TEST(Stats, MeasuresThePlaneOfARoot) {
  const nlohmann::json result = nlohmann::json::parse(
      output_of({"stats", "--roots", "1, -1, i", "--plane", "root2", "--center", "4.5i", "--width",
                 "0.02", "--size", "16x16", "--json"}));
  EXPECT_EQ(result["formula"], "(z - c)(z - 1)(z + 1)");
  EXPECT_EQ(result["plane"], "c");
  EXPECT_EQ(result["failures"]["cycle"], 256);
  EXPECT_CONTAINS(run_basins({"stats", "--plane", "root3"}).err, "root0 to root2");
  EXPECT_CONTAINS(run_basins({"stats", "--start", "0"}).err, "a start needs a plane");
}

TEST(Compare, KeepsTextAsTextInCsvAndLatex) {
  const TemporaryFolder folder;
  const std::string method = folder / "=a_b \"%&.method";
  write_file(method, "next = z - f(z)/f'(z)");
  for (const char* name : {"a.csv", "a.tex"}) {
    output_of({"compare", "--method", method, "--formula=-z^3+1", "--size", "16x16", "-o",
               folder / name});
  }
  EXPECT_CONTAINS(read_file(folder / "a.csv"), "\r\n\"'-z^3 + 1\",\"'=a_b \"\"%&\",0,");
  EXPECT_CONTAINS(read_file(folder / "a.tex"),
                  R"(\texttt{-z\symbol{94}3 + 1} & \texttt{=a\_b "\%\&} & 0 &)");
  EXPECT_CONTAINS(output_of({"compare", "--formula", "z^2-λ", "--param", "λ=2", "--size", "16x16",
                             "--format", "latex"}),
                  R"(newton, \ensuremath{\lambda} = 2})");
}

}  // namespace
}  // namespace basins
