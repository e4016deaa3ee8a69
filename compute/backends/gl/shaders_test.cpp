// Mesa accepts some GLSL that other drivers refuse, so the reference compiler reads each shader
// too.

#include <gtest/gtest.h>

#include <set>
#include <system_error>

#include "base/formatted.h"
#include "compute/backends/shader/shader_source.h"
#include "compute/formulas/method/method.h"
#include "compute/plans/planner/planner.h"
#include "compute/scenes/scene/gallery.h"
#include "tests/support.h"

namespace basins {
namespace {

class Glslang : public testing::Test {
 protected:
  void SetUp() override {
    try {
      ASSERT_NE(validated({"#version 430 core\nvoid main() { int k = 0.5; }"}).status, 0);
    } catch (const std::system_error& error) {
      GTEST_SKIP() << "It needs glslangValidator: " << error.what();
    }
  }

  void add(Scene scene) {
    scene.size = {640, 360};
    const FramePlan plan = Planner().plan(scene);
    for (const PackedProgram& program :
         {plan.first_try, plan.retry, plan.cell_rule ? plan.corners : plan.retry}) {
      for (const bool is_drawn : {true, false}) {
        const SampleShader shader(program, is_drawn, is_drawn);
        if (std::ranges::find(shaders_, shader) == shaders_.end()) {
          shaders_.push_back(shader);
          sources.insert(shader_source(shader));
        }
      }
    }
  }

  void expect_valid() const {
    const Outcome outcome = validated(sources);
    EXPECT_EQ(outcome.status, 0) << outcome.out;
  }

  std::set<std::string> sources;

 private:
  static Outcome validated(const std::set<std::string>& texts) {
    const TemporaryFolder folder;
    std::vector<std::string> command{"glslangValidator"};
    for (const std::string& text : texts) {
      command.push_back(folder / formatted("{}.comp", command.size()));
      write_file(command.back(), text);
    }
    return Process(command).wait(std::chrono::minutes(10));
  }

  std::vector<SampleShader> shaders_;
};

TEST_F(Glslang, AcceptsThePassesAndTheGallery) {
  for (int pass = 0; pass <= static_cast<int>(PassShader::kDoubleSpeed); ++pass) {
    sources.insert(shader_source(static_cast<PassShader>(pass)));
  }
  for (const std::string_view name : gallery_names()) {
    add(gallery_scene(name));
  }
  expect_valid();
}

TEST_F(Glslang, AcceptsEveryMethodAndFunction) {
  for (const std::string_view method : built_in_method_names()) {
    add({.formula = "z^3 - 1", .method = std::string(method)});
  }
  add({.formula = "exp(z) + log(z) + sqrt(z) + sin(z) + tanh(z) + asin(z) + asinh(z) + acosh(z) + "
                  "atan(z) + atanh(z) + sinc(z) + z^i",
       .precision = Precision::kFloat});
  expect_valid();
}

TEST_F(Glslang, AcceptsEveryLookAndStopRule) {
  for (const char* formula : {"z^3 - 2z + 2", "z - 1/z"}) {
    for (std::size_t look = 0; look < look_names().size(); ++look) {
      add({.formula = formula, .colouring = {{{.look = static_cast<Look>(look)}}}});
    }
    for (const StopRule rule : {StopRule::kStep, StopRule::kResidual, StopRule::kDistance}) {
      add({.formula = formula, .stop = rule});
    }
  }
  expect_valid();
}

}  // namespace
}  // namespace basins
