#include "app/session/keyframe_list.h"

#include "app/session/session.h"
#include "tests/expect.h"

namespace basins {
namespace {

using Kind = KeyframeEdit::Kind;
using Formulas = std::vector<std::string>;

class KeyframeListTest : public testing::Test {
 protected:
  /// Once its work is done.
  std::vector<Scene> scenes_of(KeyframeList& list) {
    EXPECT_TRUE(wait_until([&] { return !list.busy(); }));
    told.clear();
    for (const Notice& notice : list.update()) {
      told += notice.text;
    }
    std::vector<Scene> scenes;
    for (const Document& document : *list.documents()) {
      scenes.push_back(document.scene);
    }
    return scenes;
  }

  /// As a new window would find them.
  std::vector<Scene> restored() {
    KeyframeList list(path, [] {});
    list.refresh();
    return scenes_of(list);
  }

  static Formulas formulas(const std::vector<Scene>& scenes) {
    Formulas all(scenes.size());
    std::ranges::transform(scenes, all.begin(), &Scene::formula);
    return all;
  }

  static KeyframeEdit edit(Kind kind, const char* formula, std::size_t place = 0) {
    return {kind, Document::read({.formula = formula}), place};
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
  for (const KeyframeEdit& step : {KeyframeEdit{Kind::kAppend, first},
                                   {Kind::kAppend, second},
                                   {Kind::kMoveEarlier, second, 1}}) {
    KeyframeList(path, [] {}).apply(step);
  }
  EXPECT_EQ(restored(), (std::vector{second.scene, first.scene}));
  EXPECT_EQ(told, "");
}

TEST_F(KeyframeListTest, TwoWindowsKeepEachOthersKeyframes) {
  KeyframeList one(path, [] {});
  KeyframeList other(path, [] {});
  for (const char* formula : {"z^2-1", "z^3-1", "z^4-1"}) {
    one.apply(edit(Kind::kAppend, formula));
  }
  scenes_of(one);
  other.apply(edit(Kind::kInsert, "z^5-1"));
  EXPECT_EQ(formulas(scenes_of(other)), (Formulas{"z^5-1", "z^2-1", "z^3-1", "z^4-1"}));
  one.apply(edit(Kind::kRemove, "z^3-1", 1));
  EXPECT_EQ(formulas(scenes_of(one)), (Formulas{"z^5-1", "z^2-1", "z^4-1"}));

  const KeyframeEdit more = edit(Kind::kAppend, "z^6-1");
  for (int round = 0; round < 20; ++round) {
    one.apply(more);
    other.apply(more);
  }
  scenes_of(one);
  scenes_of(other);
  EXPECT_EQ(restored().size(), 43U);
}

TEST_F(KeyframeListTest, UndoPutsARemovedKeyframeBackInItsPlace) {
  KeyframeList list(path, [] {});
  Session session(Document::read({}));
  const auto after = [&](const Action& action) {
    session.apply(action);
    for (const KeyframeEdit& step : session.take_keyframe_edits()) {
      list.apply(step);
    }
    return formulas(scenes_of(list));
  };
  for (const char* formula : {"z^2-1", "z^3-1", "z^4-1"}) {
    after(action::EditKeyframes{edit(Kind::kAppend, formula)});
  }
  const Formulas fewer{"z^2-1", "z^4-1"};
  EXPECT_EQ(after(action::EditKeyframes{edit(Kind::kRemove, "z^3-1", 1)}), fewer);
  EXPECT_EQ(after(action::Undo{}), (Formulas{"z^2-1", "z^3-1", "z^4-1"}));
  EXPECT_EQ(after(action::Redo{}), fewer);
}

TEST_F(KeyframeListTest, AFileThatCannotBeReadIsKeptAndItsFaultNamed) {
  const std::vector<std::pair<std::string, std::string>> faults{
      {R"({"version": 1, "scen)", "no list of keyframes"},
      {R"({"version": 1, "scenes": [3]})", "no list of keyframes"},
      {std::string(100000, '[') + std::string(100000, ']'), "no list of keyframes"},
      {R"({"version": 3, "scenes": []})", "versions 1 and 2"},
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
  list.apply(edit(Kind::kAppend, "z^2-1"));
  list.apply(edit(Kind::kAppend, "z^3-1"));
  EXPECT_EQ(formulas(scenes_of(list)), (Formulas{"z^2-1", "z^3-1"}));
  EXPECT_CONTAINS(told, "will not come back at the next start: cannot make");
}

TEST_F(KeyframeListTest, SavesAFilmByNameAndKeepsTheOneThatItReplaces) {
  const FilmFormat format{{640, 800}, 25, true};
  KeyframeList list(path, [] {});
  list.apply(edit(Kind::kAppend, "z^2-1"));
  list.set_format(format);
  list.save_as(folder / "mine.film");
  KeyframeEdit update = edit(Kind::kReplace, "z^2-1");
  update.replacement = Document::read({.formula = "z^5-1"});
  list.apply(update);
  list.set_format({});
  EXPECT_EQ(formulas(scenes_of(list)), Formulas{"z^5-1"});

  list.open(folder / "mine.film");
  EXPECT_EQ(formulas(scenes_of(list)), Formulas{"z^2-1"});
  EXPECT_EQ(list.format(), format);
  const std::filesystem::directory_iterator kept(folder / "films");
  EXPECT_EQ(formulas(load_film_file(kept->path()).scenes), Formulas{"z^5-1"});

  write_file(folder / "broken.film", "{");
  list.open(folder / "broken.film");
  EXPECT_EQ(formulas(scenes_of(list)), Formulas{"z^2-1"});
  EXPECT_CONTAINS(told, "broken.film");
  EXPECT_EQ(list.named_path(), folder / "mine.film");
}

}  // namespace
}  // namespace basins
