// The window on unusual desktops, and when things around it fail.

#include <sys/resource.h>

#include <filesystem>
#include <future>

#include "app/ui/explorer/explorer.h"
#include "compute/backends/gl/driver_faults_test.h"
#include "compute/backends/gl/gl_backend.h"
#include "tests/expect.h"
#include "tests/window_fixture.h"

namespace basins {
namespace {

namespace fs = std::filesystem;

bool has_card() {
  try {
    return open_native() != nullptr;
  } catch (const DeviceError&) {
    return false;
  }
}

bool has_gl_card() {
  try {
    return open_gl(false) != nullptr;
  } catch (const DeviceError&) {
    return false;
  }
}

class WindowFaults : public WindowTest {
 protected:
  /// In a window of 900x600 pixels, whose pointer is known to within `scale` of them.
  void expect_true_to_the_pixel(double scale) {
    const Scene first = scene_after("key Tab");
    ASSERT_EQ(first.size, (Size{900, 600}));
    const DecimalComplex point = first.viewport().point_at({800.5, 100.5});
    const Scene zoomed = scene_after("mousemove 800 100 click 4 click 4");
    EXPECT_LT(zoomed.view.width, first.view.width);
    const PixelPosition kept = zoomed.viewport().position_of(point);
    EXPECT_LT(std::hypot(kept.x - 800.5, kept.y - 100.5), scale);
    // A compositor draws the pointer too.
    EXPECT_TRUE(wait_until([&] { return share_shown(zoomed, 0) > 0.995; }));

    // The handle's white ring shows around the root, and the root follows a drag from there.
    const PixelPosition root = zoomed.viewport().position_of({Decimal(1.0)});
    const auto x = static_cast<int>(root.x);
    const auto y = static_cast<int>(root.y);
    send(formatted("mousemove {} {}", x, y));
    EXPECT_TRUE(wait_until(
        [&] { return (pixel_at(x - static_cast<int>(8 * scale), y) >> 16U & 0xFFU) > 200; }));
    const Scene dragged =
        scene_after(formatted("mousedown 1 mousemove {} {} mouseup 1", x - 100, y));
    EXPECT_EQ(dragged.view, zoomed.view);
    const std::complex<double> moved =
        read_formula(dragged.formula)->solved.value().roots.front().value.to_complex();
    EXPECT_NEAR(dragged.viewport().position_of({Decimal(moved.real())}).x, root.x - 100, scale);
  }

  void export_poster(const std::string& path) {
    send("key ctrl+e sleep 0.3 mousemove 747 537 sleep 0.1 click 1");
    answer(path);
  }
};

TEST_F(WindowFaults, ScaledDisplays) {
  for (const double scale : {1.5, 2.0, 1.0}) {
    SCOPED_TRACE(scale);
    display().set_scale(scale);
    open({"--size", "900x600", "--width", "4"});
    expect_true_to_the_pixel(scale);
    quit();
  }
}

TEST_F(WindowFaults, WaylandAtScaleTwo) {
  try {
    open_in_wayland({"weston", "--no-config", "--backend=x11-backend.so", "--use-pixman",
                     "--shell=kiosk-shell.so", "--scale=2", "--width=450", "--height=300"},
                    {});
  } catch (const std::system_error& error) {
    GTEST_SKIP() << "It needs weston: " << error.what();
  }
  ASSERT_FALSE(HasFatalFailure());
  send("key F11 sleep 1");
  expect_true_to_the_pixel(2);
  // GLFW wakes for the cursor's timer 20 times a second, which costs next to nothing.
  EXPECT_TRUE(wait_until([&] {
    const auto nanoseconds_run = [&] {
      return std::stoll(read_file(formatted("/proc/{}/schedstat", program().id())));
    };
    const long long before = nanoseconds_run();
    std::this_thread::sleep_for(std::chrono::seconds(1));
    return nanoseconds_run() - before < 20'000'000;
  }));
  quit();
}

TEST_F(WindowFaults, WaylandAtAFractionalScale) {
  try {
    open_in_wayland({"kwin_wayland", "--x11-display=" + display().name(), "--no-lockscreen",
                     "--scale=1.5", "--width=600", "--height=400"},
                    {"--size", "750x450", "--width", "4"});
  } catch (const std::system_error& error) {
    GTEST_SKIP() << "It needs KWin: " << error.what();
  }
  ASSERT_FALSE(HasFatalFailure());
  EXPECT_EQ(scene_after("").size, (Size{750, 450}));
  send("key F11 sleep 1");
  expect_true_to_the_pixel(1.5);
  quit();
}

TEST_F(WindowFaults, AGermanLocale) {
  if (!fs::exists("/usr/share/i18n/locales/de_DE")) {
    GTEST_SKIP() << "It needs the sources of locales";
  }
  Process({"localedef", "-i", "de_DE", "-f", "UTF-8", home / "de_DE.UTF-8"}).wait();
  environment = {"LOCPATH=" + home.path().string(), "LC_ALL=de_DE.UTF-8"};
  ASSERT_EQ(Process({"printf", "%.1f", "2"}, environment).wait().out, "2,0");

  const std::vector<std::string> stats{"stats", "--width", "0,5", "--size", "32x32"};
  EXPECT_EQ(run_basins(stats, environment).out, run_basins(stats).out);
  EXPECT_CONTAINS(run_basins(stats, environment).out, "width 0.5 about");

  open();
  send("mousemove 200 198 click 1 sleep 0.2");
  type("0,5");
  EXPECT_CONTAINS(scene_after("key Return").formula, "(z - 0.5)(z + 0.5 - 0.866");
  quit();
}

TEST_F(WindowFaults, ResizesBeforeTheFirstFrameAndInAStorm) {
  const std::unique_ptr<Process> early = start({"--size", "900x600"});
  std::string hidden;
  ASSERT_TRUE(wait_until([&] {
    hidden = display().xdotool({"search", "--class", "basins"});
    return !hidden.empty();
  }));
  display().xdotool({"windowsize", hidden, "333", "777"});
  const std::string state = home / "state/basins/last.toml";
  EXPECT_TRUE(
      wait_until([&] { return fs::exists(state) && load_scene(state).size == Size{333, 777}; }));
  early->send(SIGTERM);
  early->wait();

  open({"--gallery", "cubic", "--size", "900x600"});
  std::string storm;
  for (int k = 0; k < 200; ++k) {
    storm += formatted("windowsize {} {} {} sleep 0.005 ", window(), 1 + k * 97 % 1200,
                       1 + k * 61 % 700);
  }
  send(storm);
  resize({1111, 555});
  ASSERT_TRUE(wait_until([&] { return scene_after("").size == Size{1111, 555}; }));
  send("key Tab F12");
  expect_screen_to_show(new_picture());
  quit();
}

TEST_F(WindowFaults, AnExportOutlivesMinimisingAndOneRequestToQuit) {
  path_in_title = "CPU";
  open({"--size", "900x600", "--device", "cpu", "--gallery", "quintic", "--look", "relief"});
  export_poster(home / "poster.png");
  send("key ctrl+q");
  expect_told("Quit again");
  send("windowunmap " + window());
  expect_told("poster.png");
  EXPECT_EQ(read_png(home / "poster.png").size, (Size{3840, 2160}));
  send("windowmap --sync " + window() + " mousemove 880 20 sleep 0.3");
  EXPECT_EQ(scene_after("").size, (Size{534, 300}));
  quit();
  // The next window is as large as this one, and not as its frame.
  EXPECT_EQ(load_scene(home / "state/basins/last.toml").size, (Size{900, 600}));
}

TEST_F(WindowFaults, AHomeThatIsMissingUnwritableOrNotAscii) {
  const std::vector<std::string> unset{"XDG_CONFIG_HOME", "XDG_STATE_HOME"};
  // Not even root can write under these.
  for (const char* folder : {"/proc/missing", "/proc/self"}) {
    environment = {unset[0], unset[1], formatted("HOME={}", folder)};
    open();
    EXPECT_EQ(scene_after("key b").formula, "z^3 - 1");
    expect_told(
        formatted("The bookmarks are unchanged: cannot make the folder {}/.config", folder));
    expect_told("The scene will not come back at the next start");
    quit();
  }

  environment = {unset[0], unset[1], "HOME=" + home / "Jörg 山田"};
  open();
  const Scene moved = scene_after("click 4 key b");
  quit();
  open();
  EXPECT_EQ(scene_after(""), moved);
  quit();
  EXPECT_EQ(without_caption(load_scene(
                fs::directory_iterator(home / "Jörg 山田/.config/basins/bookmarks")->path())),
            moved);
}

TEST_F(WindowFaults, FollowsTheDesktopsRulesForItsFolders) {
  fs::create_directory(home / "config");
  write_file(home / "config/user-dirs.dirs", R"(XDG_PICTURES_DIR="$HOME/Pics\$x")");
  environment = {"HOME=" + home.path().string()};
  uses_pictures_folder = true;
  open();
  send("key F12");
  expect_told("Saved " + home / "Pics$x/basins-");
  quit();
  EXPECT_EQ(fs::status(home / "state").permissions(), fs::perms::owner_all);
}

TEST_F(WindowFaults, AFullDiskAndAKillInMidSaveLoseNothing) {
  const std::string state = home / "state/basins/last.toml";
  open();
  const Scene saved = scene_after("click 4");
  ASSERT_TRUE(wait_until([&] { return fs::exists(state) && load_scene(state) == saved; }));
  // Enough for the messages, and for neither a picture nor a scene with such a formula.
  const rlimit little{600, RLIM_INFINITY};
  ASSERT_EQ(prlimit(program().id(), RLIMIT_FSIZE, &little, nullptr), 0);
  send("key F12");
  expect_told("File too large");
  kill();
  EXPECT_EQ(load_scene(state), saved);

  write_file(home / "poster.png", "old");
  Process render({basins_program(), "render", "--size", "30000x30000", "-o", home / "poster.png"});
  ASSERT_TRUE(wait_until([&] { return home.names().front().starts_with(".basins-"); }));
  render.send(SIGKILL);
  render.wait();
  EXPECT_EQ(read_file(home / "poster.png"), "old");
}

TEST_F(WindowFaults, TwoWindowsKeepEachOthersBookmarks) {
  open({"--size", "900x600", "--formula", "z^4 - 1"});
  send("key b");
  const std::unique_ptr<Process> other = start({"--size", "300x200", "--formula", "z^5 - 1"});
  std::string other_window;
  ASSERT_TRUE(wait_until([&] {
    other_window = display().xdotool({"search", "--all", "--onlyvisible", "--pid",
                                      std::to_string(other->id()), "--class", "basins"});
    return !other_window.empty();
  }));
  for (const std::string& focused : {other_window, window(), other_window}) {
    send(formatted("windowfocus --sync {} sleep 0.1 key b sleep 0.1", focused));
  }
  send("key ctrl+q");
  EXPECT_EQ(other->wait().status, 0);
  send("windowfocus --sync " + window());
  quit();
  std::multiset<std::string> formulas;
  for (const fs::directory_entry& entry :
       fs::directory_iterator(home / "config/basins/bookmarks")) {
    formulas.insert(load_scene(entry.path()).formula);
  }
  EXPECT_EQ(formulas, (std::multiset<std::string>{"z^4 - 1", "z^4 - 1", "z^5 - 1", "z^5 - 1"}));
  EXPECT_EQ(load_scene(home / "state/basins/last.toml").formula, "z^4 - 1");
}

TEST_F(WindowFaults, WithoutCudaARealCardDrawsByOpenGlAndElseTheCpu) {
  environment = {"CUDA_VISIBLE_DEVICES="};
  path_in_title = has_gl_card() ? "OpenGL" : "CPU";
  open({"--size", "900x600", "--device", "auto"});
  send("key Tab F12");
  expect_screen_to_show(new_picture());
  quit();
  EXPECT_CONTAINS(run_basins({"doctor"}, environment).out,
                  has_card() ? "CUDA_VISIBLE_DEVICES" : "CUDA: not available");
}

TEST_F(WindowFaults, OnlyOpenGl33StillOpensTheWindow) {
  environment = {"CUDA_VISIBLE_DEVICES=", "__GLX_VENDOR_LIBRARY_NAME=mesa",
                 "LIBGL_ALWAYS_SOFTWARE=1", "MESA_GL_VERSION_OVERRIDE=3.3"};
  path_in_title = has_gl_card() ? "OpenGL with a copy" : "CPU";
  open({"--size", "900x600", "--device", "auto"});
  send("key Tab F12");
  expect_screen_to_show(new_picture());
  quit();
  environment.push_back("DISPLAY=" + display().name());
  EXPECT_CONTAINS(run_basins({"doctor", "--device", "gl"}, environment).out,
                  "offers OpenGL 3.3, and compute shaders need 4.3");
}

TEST_F(WindowFaults, AfterAResetOfTheCardANewWindowGoesOnWithTheScene) {
  for (const auto& [name, value] : {std::pair("DISPLAY", display().name()),
                                    {"XDG_SESSION_TYPE", "x11"},
                                    {"XDG_CONFIG_HOME", home / "config"},
                                    {"XDG_STATE_HOME", home / "state"}}) {
    setenv(name, value.c_str(), 1);
  }
  std::future<void> explorer = std::async(std::launch::async, [&] {
    run_explorer({.formula = read_formula(Scene().formula),
                  .window_size = Size{400, 300},
                  .device = DeviceChoice::kGl,
                  .screenshots = pictures()});
  });
  path_in_title = "OpenGL";
  find_window();
  const Scene first = scene_after("mousemove 390 20");
  const Scene zoomed = scene_after("click 4");
  {
    // The new window loads OpenGL's functions again, which ends the fault.
    const ResetCard reset;
    send("mousemove 391 21");
    path_in_title = "CPU";
    find_window();
  }
  EXPECT_EQ(scene_after("mousemove 390 20"), zoomed);
  EXPECT_EQ(scene_after("key ctrl+z").view, first.view);
  send("key ctrl+q");
  explorer.get();
}

TEST_F(WindowFaults, SoftwareOpenGlGetsTheCardsPixelsAndOneNotice) {
  if (!has_card()) {
    GTEST_SKIP() << "It needs a card";
  }
  environment = {"__GLX_VENDOR_LIBRARY_NAME=mesa", "LIBGL_ALWAYS_SOFTWARE=1"};
  path_in_title = "CUDA with a copy";
  open({"--size", "900x600", "--device", "auto"});
  send("key Tab plus F12");
  expect_screen_to_show(new_picture());
  quit();
  const std::string told = program().err();
  EXPECT_CONTAINS(told, "cannot share a texture");
  EXPECT_EQ(told.find("cannot share a texture"), told.rfind("cannot share a texture"));
}

TEST_F(WindowFaults, WithoutNvrtcOnlyFormulasRunOnTheCpu) {
  if (!has_card()) {
    GTEST_SKIP() << "It needs a card";
  }
  path_in_title = "CUDA";
  environment = {"BASINS_NVRTC=" + home / "missing.so"};
  open({"--size", "900x600", "--formula", "sin(z)", "--device", "cuda"});
  send("key Tab F12");
  expect_screen_to_show(new_picture());
  EXPECT_CONTAINS(display().xdotool({"getwindowname", window()}), "CUDA");
  quit();

  // So many steps could take long on any CPU, so the card is tried first.
  const Outcome poster = run_basins({"render", "--formula", "sin(z)", "--size", "2000x2000",
                                     "--max-steps", "1000000", "-o", home / "a.png"},
                                    environment);
  EXPECT_EQ(poster.status, 0);
  EXPECT_CONTAINS(poster.err, "the CPU takes over, since CUDA failed: NVRTC");
}

TEST_F(WindowFaults, QuittingWaitsForNoWorkButASave) {
  path_in_title = "CPU";
  const std::vector<std::string> endless{"--size",    "900x600",         "--device",    "cpu",
                                         "--formula", "z^1000-3z^7+z-1", "--method",    "relaxed",
                                         "--param",   "a=0.00001",       "--max-steps", "1000000"};
  open(endless);
  send("key i sleep 0.5");
  quit();

  open(endless);
  send("key F12 ctrl+q ctrl+q sleep 1.5");
  ASSERT_TRUE(program().running());
  EXPECT_EQ(display().xdotool({"search", "--onlyvisible", "--class", "basins"}), window());
  quit();
}

TEST_F(WindowFaults, ASaveThatFailsKeepsTheWindowOpen) {
  uses_pictures_folder = true;
  open({"--size", "900x600", "--screenshots", "/proc/missing"});
  send("key F12 ctrl+q");
  expect_told("The picture was not saved");
  send("key ctrl+s");
  answer(home / "rescued.toml");
  expect_told("Saved " + home / "rescued.toml");
  quit();
}

}  // namespace
}  // namespace basins
