// The real program in a real window, driven by xdotool. BASINS_TEST_PATH, such as "interop", makes
// every test demand that path.

#include <gtest/gtest.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <functional>
#include <iterator>
#include <numeric>
#include <set>
#include <sstream>
#include <system_error>
#include <thread>

#include "app/io/scene_file.h"
#include "compute/base/formatted.h"
#include "compute/formula/polynomial_text.h"
#include "tests/window_display.h"

namespace basins {
namespace {

/// A place in the formula's text field.
constexpr std::string_view kFormulaField = "250 72";

std::vector<std::string> words_of(const std::string& text) {
  std::istringstream stream(text);
  return {std::istream_iterator<std::string>(stream), {}};
}

std::vector<WrittenRoot> roots_of(const Scene& scene) {
  return written_roots(read_formula(scene.formula)->solved.value());
}

void expect_at(const Scene& scene, const DecimalComplex& point, PixelPosition expected,
               double tolerance = 0.01) {
  const PixelPosition position = scene.viewport().position_of(point);
  EXPECT_NEAR(position.x, expected.x, tolerance);
  EXPECT_NEAR(position.y, expected.y, tolerance);
}

bool is_blue(Rgba8 pixel) {
  return (pixel >> 16 & 0xFFU) > (pixel & 0xFFU);
}

class WindowTest : public testing::Test {
 protected:
  void SetUp() override {
    try {
      display_ = std::make_unique<TestDisplay>();
    } catch (const std::system_error& error) {
      GTEST_SKIP() << "The window tests need Xvfb and xdotool: " << error.what();
    }
  }

  void open(std::vector<std::string> arguments = {"--size", "900x600"}) {
    arguments.insert(arguments.begin(), {basins_program(), "--screenshots", pictures_.path()});
    std::vector<std::string> environment = display_->environment();
    environment.insert(environment.end(),
                       {"XDG_CONFIG_HOME=" + home / "config", "XDG_STATE_HOME=" + home / "state",
                        "BASINS_NO_DIALOGS=1"});
    program_ = std::make_unique<Process>(arguments, environment);
    const char* path = std::getenv("BASINS_TEST_PATH");
    const std::string wanted = path != nullptr ? path : "basins (";
    std::string title;
    // A search by name fails where X11's locale files are missing.
    wait_until([&] {
      window_ = display_->xdotool({"search", "--onlyvisible", "--class", "basins"});
      title = window_.empty() ? "" : display_->xdotool({"getwindowname", window_});
      return title.find(wanted) != std::string::npos || !program_->running();
    });
    if (title.find(wanted) == std::string::npos) {
      throw std::runtime_error(formatted("the title is '{}': {}", title, program_->err()));
    }
    send("mousemove 880 20");
  }

  /// Sends input with no pause in it. Places are the window's.
  void send(const std::string& commands) {
    std::vector<std::string> arguments;
    for (const std::string& word : words_of(commands)) {
      arguments.push_back(word);
      if (word == "mousemove") {
        arguments.insert(arguments.end(), {"--window", window_});
      } else if (word == "click" || word == "key") {
        // GLFW takes two presses of a key within one millisecond for a single one.
        arguments.insert(arguments.end(), {"--delay", word == "key" ? "2" : "0"});
      }
    }
    display_->xdotool(arguments);
  }

  void type(const std::string& text) { display_->xdotool({"type", "--delay", "1", "--", text}); }

  /// In the text field that stands for a file dialog.
  void answer(const std::string& path) {
    send("sleep 0.4 key ctrl+a");
    type(path);
    send("key Return sleep 0.2");
  }

  void resize(Size size) {
    send(formatted("windowsize {} {} {} mousemove 1100 20", window_, size.width, size.height));
  }

  /// Waits for a picture that has not been seen yet.
  std::filesystem::path new_picture() {
    std::string found;
    wait_until([&] {
      for (const std::string& name : pictures_.names()) {
        if (found.empty() && name.ends_with(".png") && seen_.insert(name).second) {
          found = name;
        }
      }
      return !found.empty();
    });
    return pictures_ / found;
  }

  /// The scene that F12 saves straight after this input.
  Scene scene_after(const std::string& commands) {
    send(commands + " key F12");
    return load_scene(new_picture());
  }

  void expect_screen_to_show(const std::filesystem::path& png) {
    const Image saved = read_png(png);
    std::size_t differing = 0;
    const auto same = [&] {
      std::vector<Rgba8> screen = display_->capture(window_).pixels;
      screen.resize(saved.pixels.size());
      differing = std::transform_reduce(screen.begin(), screen.end(), saved.pixels.begin(),
                                        std::size_t{0}, std::plus(), std::not_equal_to());
      return differing == 0;
    };
    EXPECT_TRUE(wait_until(same, std::chrono::seconds(20)))
        << differing << " of " << saved.pixels.size() << " pixels differ";
  }

  void quit() {
    send("key ctrl+q");
    const Outcome outcome = program_->wait();
    EXPECT_EQ(outcome.status, 0) << outcome.err;
  }

  /// How often the program's main thread has gone to sleep, or been put aside.
  [[nodiscard]] std::string context_switches() const {
    const std::string status = read_file(formatted("/proc/{}/status", program_->id()));
    return status.substr(status.find("voluntary_ctxt_switches"));
  }

  void kill() {
    program_->send(SIGKILL);
    program_->wait();
  }

  TemporaryFolder home;

 private:
  std::unique_ptr<TestDisplay> display_;
  TemporaryFolder pictures_;
  std::set<std::string> seen_;
  std::unique_ptr<Process> program_;
  std::string window_;
};

TEST_F(WindowTest, PansAndZoomsAtThePointerAndUndoesEachGesture) {
  open();
  const Scene first = scene_after("");
  EXPECT_EQ(first.size, (Size{900, 600}));
  const DecimalComplex point = first.viewport().point_at({850.5, 100.5});

  const Scene panned = scene_after("mousemove 850 100 mousedown 1 mousemove 727 145 mouseup 1");
  EXPECT_EQ(panned.view.width, first.view.width);
  expect_at(panned, point, {727.5, 145.5});

  const Scene zoomed = scene_after("click 4 click 4 click 4");
  EXPECT_NEAR(ratio(first.view.width, zoomed.view.width), 1.25 * 1.25 * 1.25, 1e-9);
  expect_at(zoomed, point, {727.5, 145.5});

  EXPECT_EQ(scene_after("key ctrl+z"), panned);
  EXPECT_EQ(scene_after("key ctrl+z"), first);
  EXPECT_EQ(scene_after("key ctrl+shift+z"), panned);

  const Scene flown = scene_after("mousedown 3 sleep 0.7 mouseup 3");
  EXPECT_LT(flown.view.width, panned.view.width);
  expect_at(flown, point, {727.5, 145.5});

  const Scene keyed = scene_after("key Right key plus");
  EXPECT_GT(keyed.view.center.re, flown.view.center.re);
  EXPECT_LT(keyed.view.width, flown.view.width);
  EXPECT_EQ(scene_after("key Home"), first);
  quit();
}

TEST_F(WindowTest, DragsAddsAndDeletesRoots) {
  open();
  const Scene first = scene_after("");
  const PixelPosition handle = first.viewport().position_of(roots_of(first)[0].value);
  const Scene dragged = scene_after(formatted(
      "mousemove {:.0f} {:.0f} mousedown 1 mousemove 800 90 mouseup 1", handle.x, handle.y));
  EXPECT_EQ(dragged.view, first.view);
  EXPECT_EQ(dragged.root_colours, (std::vector{0, 1, 2}));
  expect_at(dragged, roots_of(dragged)[0].value, {800, 90}, 1.5);

  const Scene added = scene_after("mousemove 820 480 click 1 click 1");
  ASSERT_EQ(roots_of(added).size(), 4);
  expect_at(added, roots_of(added)[3].value, {820.5, 480.5}, 1);
  EXPECT_EQ(scene_after("key Delete"), dragged);
  EXPECT_EQ(scene_after("key ctrl+z key ctrl+z key ctrl+z"), first);
  quit();
}

TEST_F(WindowTest, TakesTypedTextAndKeepsThePictureWhileItIsInvalid) {
  open();
  const Scene first = scene_after("");
  send(formatted("mousemove {} click 1 key ctrl+a", kFormulaField));
  type("z^4 - 2z + 2");
  const Scene typed = scene_after("");
  EXPECT_EQ(typed.formula, "z^4 - 2z + 2");
  EXPECT_EQ(typed.view, first.view) << "the + and - of the text must not zoom";
  type(")");
  EXPECT_EQ(scene_after("").formula, "z^4 - 2z + 2");
  send("key ctrl+z");
  EXPECT_EQ(scene_after("").formula, "z^3 - 1");

  send(formatted("mousemove {} click 1 key ctrl+a", kFormulaField));
  type("z^5+1");
  send("key F12 key ctrl+q");
  EXPECT_EQ(load_scene(new_picture()).formula, "z^5+1");
  quit();
}

TEST_F(WindowTest, TakesAnyFormulaAndDragsItsParameter) {
  open({"--size", "900x600", "--method", "halley"});
  send(formatted("mousemove {} click 1 key ctrl+a", kFormulaField));
  type("sin(z) - c z^2");
  const Scene typed = scene_after("key Return mousemove 880 20");
  ASSERT_EQ(typed.formula, "sin(z) - c z^2");
  send("key Tab key F12");
  expect_screen_to_show(new_picture());

  const PixelPosition handle = typed.viewport().position_of(typed.parameters.at("c"));
  const Scene dragged = scene_after(
      formatted("key Tab mousemove {:.0f} {:.0f} mousedown 1 mousemove 600 200 mouseup 1", handle.x,
                handle.y));
  expect_at(dragged, dragged.parameters.at("c"), {600, 200}, 2);
  EXPECT_EQ(dragged.view, typed.view);
  EXPECT_EQ(dragged.method, "halley");
}

TEST_F(WindowTest, ShowsTheSavedPictureAtEverySizeAndThenSleeps) {
  open();
  send("key Tab");
  for (const Size size : {Size{1, 1}, Size{333, 211}, Size{1, 77}, Size{1001, 703}}) {
    resize(size);
    send("key F12");
    const std::filesystem::path png = new_picture();
    EXPECT_EQ(load_scene(png).size, size);
    expect_screen_to_show(png);
  }
  EXPECT_TRUE(wait_until([&] {
    const std::string before = context_switches();
    std::this_thread::sleep_for(std::chrono::seconds(1));
    return context_switches() == before;
  }));
  quit();
}

TEST_F(WindowTest, ZoomsPastThirtyDigitsWithTheWheelAndComesBack) {
  // The pointer's pixel is the middle one, which lies on a boundary at every depth.
  open({"--size", "901x601", "--dive", "40"});
  const Scene deepest = scene_after("mousemove 450 300 key Tab");
  send("click --repeat 410 5 key F12");
  const std::filesystem::path surface = new_picture();
  EXPECT_GT(load_scene(surface).view.width, Decimal(0.5));

  send("click --repeat 330 4 key F12");
  const std::filesystem::path deep = new_picture();
  EXPECT_LT(load_scene(deep).view.width, Decimal(1e-32));
  EXPECT_EQ(load_scene(deep).view.center, deepest.view.center);
  EXPECT_GT(std::ranges::count_if(read_png(deep).pixels, is_blue), 1000);
  EXPECT_GT(std::ranges::count_if(read_png(deep).pixels, std::not_fn(is_blue)), 1000);
  expect_screen_to_show(deep);

  send("click --repeat 330 5");
  expect_screen_to_show(surface);
  quit();
}

TEST_F(WindowTest, DivesAtThePointerAndFliesOnAutopilot) {
  open();
  const Scene first = scene_after("");
  send("mousemove 520 310 key d");
  Scene dived;
  EXPECT_TRUE(wait_until([&] { return (dived = scene_after("sleep 0.1")) != first; }));
  EXPECT_EQ(dived.view.width, Decimal(1e-30));
  expect_at(first, dived.view.center, {520, 310}, 40);

  send("key a");
  EXPECT_TRUE(wait_until([&] { return scene_after("sleep 0.3").view.width < Decimal(5e-31); }));
  EXPECT_EQ(scene_after("key a key ctrl+z"), dived);
  quit();
}

TEST_F(WindowTest, CarriesASceneThroughAFileTheClipboardAndABookmark) {
  open();
  const Scene first = scene_after("");
  const Scene styled = scene_after("key l key l key p key plus");
  EXPECT_EQ(styled.colouring.look, Look::kRelief);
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
  EXPECT_EQ(scene_after("key ctrl+z key ctrl+z key ctrl+z key ctrl+z"), first);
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

}  // namespace
}  // namespace basins
