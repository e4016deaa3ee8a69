// What the window saves, exports and opens again.

#include <filesystem>
#include <utility>

#include "tests/window_fixture.h"

namespace basins {
namespace {

TEST_F(WindowTest, CarriesASceneThroughAFileTheClipboardAndABookmark) {
  open();
  const Scene first = scene_after("");
  const Scene styled = scene_after("key l key l key l key p key plus");
  EXPECT_EQ(styled.colouring.base().look, Look::kRelief);
  EXPECT_EQ(styled.colouring.palette.name, "dealt");

  const std::string path = home / "mine.toml";
  send("key b key ctrl+c key ctrl+s");
  answer(home / "mine");
  ASSERT_TRUE(wait_until([&] { return std::filesystem::exists(path); }));
  EXPECT_EQ(load_scene(path), styled);

  const auto comes_back = [&] {
    EXPECT_TRUE(wait_until([&] { return scene_after("") == styled; }, std::chrono::seconds(10)));
    EXPECT_EQ(scene_after("key ctrl+z"), first);
  };
  EXPECT_EQ(scene_after("key ctrl+z ctrl+z ctrl+z ctrl+z ctrl+z"), first);
  send("key ctrl+v");
  comes_back();
  send("key ctrl+o");
  answer(path);
  comes_back();
  send("key g sleep 0.5 mousemove 330 130 sleep 0.1 click 1");
  comes_back();
  quit();
}

TEST_F(WindowTest, ComesBackAfterACrashAndSurvivesADamagedState) {
  const std::string state = home / "state/basins/last.toml";
  open();
  const Scene first = scene_after("");
  const Scene moved = scene_after("mousemove 700 200 click 4 key l");
  ASSERT_TRUE(
      wait_until([&] { return std::filesystem::exists(state) && load_scene(state) == moved; }));
  kill();
  open();
  EXPECT_EQ(scene_after(""), moved);
  quit();

  write_file(state, "version = 1\nformula = ");
  open();
  EXPECT_EQ(scene_after(""), first);
  quit();
}

TEST_F(WindowTest, ExportsWhatItFramesAndAFilmOfKeyframes) {
  open();
  const Scene shown = scene_after("key l");
  send("key ctrl+e sleep 0.3 mousemove 540 270 sleep 0.1 click 1");
  answer(home / "poster.png");
  ASSERT_TRUE(wait_until([&] { return std::filesystem::exists(home / "poster.png"); }));
  Scene poster = load_scene(home / "poster.png");
  EXPECT_EQ(std::exchange(poster.size, shown.size), (Size{3840, 2560}));
  EXPECT_EQ(poster, shown);

  send(
      "key Escape key f sleep 0.3 mousemove 560 60 sleep 0.1 click 1 key plus sleep 0.2 mousemove "
      "560 90 sleep 0.1 click 1");
  const Scene last = scene_after("sleep 0.2 mousemove 560 280 sleep 0.1");
  send("click 1");
  answer(home / "film");
  ASSERT_TRUE(wait_until([&] { return std::filesystem::exists(home / "film/frame-000030.png"); }));
  EXPECT_EQ(load_scene(home / "film/frame-000001.png").view, shown.view);
  EXPECT_EQ(load_scene(home / "film/frame-000030.png").view, last.view);
  quit();

  open();
  EXPECT_EQ(scene_after("key f sleep 0.5 mousemove 560 60 sleep 0.1 click 1"), shown);
  quit();
}

TEST_F(WindowTest, ASavedPictureOpensAgainExactly) {
  open({"--size", "640x401", "--formula", "z^8 + 15z^4 - 16"});
  send("mousemove 500 123 click 4 click 4 key F12");
  const std::filesystem::path png = new_picture();
  quit();

  open({png});
  send("mousemove 630 5 key Tab");
  expect_screen_to_show(png);
  EXPECT_EQ(scene_after(""), load_scene(png));
  quit();
}

TEST_F(WindowTest, ADialogThatFailsIsNoCancel) {
  const auto install = [&](const char* name, const std::string& script) {
    write_file(home / name, "#!/bin/sh\n" + script + "\n");
    std::filesystem::permissions(home / name, std::filesystem::perms::owner_all);
  };
  environment = {"BASINS_NO_DIALOGS", "PATH=" + home.path().string()};
  install("zenity", "exit 127");
  install("kdialog", "echo " + home / "first.toml");
  open();
  send("key ctrl+s");
  expect_told("Saved " + home / "first.toml");

  install("zenity", "echo 'Gtk-WARNING: cannot open display' >&2; exit 1");
  install("kdialog", "kill -SEGV $$");
  send("key ctrl+s");
  answer(home / "second.toml");
  expect_told("Saved " + home / "second.toml");

  // After a true Cancel no field takes the keys.
  install("zenity", "exit 1");
  const Scene first = scene_after("key ctrl+s sleep 0.5");
  EXPECT_NE(scene_after("key plus").view, first.view);
  quit();
}

}  // namespace
}  // namespace basins
