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
  send(
      "key g sleep 0.5 mousemove 190 58 sleep 0.2 click 1 sleep 0.3 mousemove 90 160 sleep 0.2 "
      "click 1");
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
  // The roots lie about 0, which the frame has in its middle though the window has not.
  const Scene shown = scene_after("key l key Home key ctrl+e sleep 0.5");
  EXPECT_NEAR(shown.view.center.re.to_double(), 0.25, 0.3);
  send("mousemove 747 537 sleep 0.1 click 1");
  answer(home / "poster.png");
  ASSERT_TRUE(wait_until([&] { return std::filesystem::exists(home / "poster.png"); }));
  Scene poster = load_scene(home / "poster.png");
  EXPECT_EQ(std::exchange(poster.size, shown.size), (Size{3840, 2160}));
  EXPECT_EQ(poster, shown);

  send(
      "key f sleep 0.5 mousemove 415 358 sleep 0.1 click 1 key plus sleep 0.3 mousemove 520 358 "
      "sleep 0.1 click 1");
  const Scene last = scene_after("sleep 0.3 mousemove 478 537 sleep 0.1");
  send("click 1");
  answer(home / "film");
  ASSERT_TRUE(wait_until([&] { return std::filesystem::exists(home / "film/frame-000030.png"); }));
  EXPECT_EQ(load_scene(home / "film/frame-000001.png").view, shown.view);
  EXPECT_EQ(load_scene(home / "film/frame-000030.png").view, last.view);
  quit();

  open();
  EXPECT_EQ(scene_after("key f sleep 0.5 mousemove 415 358 sleep 0.1 click 1").view, shown.view);
  quit();
}

TEST_F(WindowTest, ComposesWithTheMouse) {
  open({"--size", "900x600", "--center", "0", "--width", "9", "--look", "traps", "--trap-center",
        "2i"});
  const auto drag = [&](const char* key, const char* from, const char* to) {
    return scene_after(
        formatted("keydown {0} mousemove {1} sleep 0.2 mousedown 1 sleep 0.1 mousemove {2} sleep "
                  "0.1 mouseup 1 keyup {0}",
                  key, from, to));
  };
  const Layer trap = drag("x", "450 100", "650 200").colouring.base();
  EXPECT_NEAR(std::abs(trap.trap_center.value().to_complex() - std::complex(2.0, 1.0)), 0, 0.03);
  EXPECT_EQ(drag("ctrl", "800 300", "450 50").view.rotation, -90);
  EXPECT_NEAR(drag("shift", "700 400", "720 460").view.width.to_double(), 0.9, 1e-9);

  const Scene before = scene_after("key v sleep 0.5");
  send("mousemove 70 100 sleep 0.1 click 1");
  EXPECT_TRUE(wait_until([&] { return scene_after("") != before; }, std::chrono::seconds(10)));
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
