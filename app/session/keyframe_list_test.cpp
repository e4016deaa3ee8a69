#include "app/session/keyframe_list.h"

#include "tests/expect.h"

namespace basins {
namespace {

class KeyframeListTest : public testing::Test {
 protected:
  /// As a new window would find them.
  std::vector<Scene> restored() {
    KeyframeList list(path, [] {});
    told.clear();
    EXPECT_TRUE(wait_until([&] {
      for (const Notice& notice : list.update()) {
        told += notice.text;
      }
      return list.documents() != nullptr;
    }));
    std::vector<Scene> scenes;
    for (const Document& document : *list.documents()) {
      scenes.push_back(document.scene);
    }
    return scenes;
  }

  TemporaryFolder folder;
  std::string path = folder / "keyframes.json";
  std::string told;
};

TEST_F(KeyframeListTest, ComesBackInItsOrder) {
  EXPECT_TRUE(restored().empty());
  const Document first = Document::read({.formula = "z³ − c"});
  const Document second = Document::read(
      {.formula = "sin(z)", .method = "\"mine\"", .method_text = "next = z - f(z)/f'(z)\n"});
  KeyframeList(path, [] {}).replace({second, first});
  EXPECT_EQ(restored(), (std::vector{second.scene, first.scene}));
  KeyframeList(path, [] {}).replace({});
  EXPECT_TRUE(restored().empty());
  EXPECT_EQ(told, "");
}

TEST_F(KeyframeListTest, AFileThatCannotBeReadIsKeptAndItsFaultNamed) {
  const std::vector<std::pair<std::string, std::string>> faults{
      {R"({"version": 1, "scen)", "no list of keyframes"},
      {R"({"version": 1, "scenes": [3]})", "no list of keyframes"},
      {std::string(100000, '[') + std::string(100000, ']'), "no list of keyframes"},
      {R"({"version": 2, "scenes": []})", "only lists of version 1"},
      {R"({"version": 1, "scenes": ["version = 1", "version = 1\nwidht = 2"]})", "keyframe 2: "},
      {R"({"version": 1, "scenes": ["version = 1", "version = 1\nformula = 'z^'"]})", "restored"}};
  for (const auto& [text, cause] : faults) {
    write_file(path, text);
    EXPECT_TRUE(restored().empty());
    EXPECT_CONTAINS(told, cause);
    EXPECT_EQ(read_file(told.substr(told.rfind(folder.path().string()))), text);
  }
  EXPECT_EQ(folder.names().size(), faults.size());
}

TEST_F(KeyframeListTest, AFailedSaveIsToldAndKeepsTheList) {
  KeyframeList list("/proc/missing/keyframes.json", [] {});
  list.replace({Document::read({})});
  list.finish();
  EXPECT_CONTAINS(list.update().at(0).text, "will not come back at the next start: cannot make");
  EXPECT_EQ(list.documents()->size(), 1U);
}

}  // namespace
}  // namespace basins
