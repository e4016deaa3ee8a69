#include "tests/window_display.h"

#include <algorithm>
#include <cmath>
#include <csignal>
#include <cstdlib>
#include <iterator>
#include <span>
#include <stdexcept>

// Last, because it defines macros with common names.
#include <X11/Xatom.h>
#include <X11/Xlib.h>
#include <X11/Xutil.h>

namespace basins {
namespace {

using Connection = std::unique_ptr<Display, int (*)(Display*)>;

Connection connect(const std::string& name) {
  Connection display(XOpenDisplay(name.c_str()), XCloseDisplay);
  if (!display) {
    throw std::runtime_error("cannot open the display " + name);
  }
  return display;
}

/// X11 has red where we have blue.
Rgba8 from_argb(unsigned long value) {
  const auto argb = static_cast<Rgba8>(value);
  return (argb & 0xFF00FF00U) | (argb & 0xFFU) << 16U | (argb >> 16U & 0xFFU);
}

}  // namespace

TestDisplay::TestDisplay() {
  Process({"xdotool", "version"}).wait();
  const char* given = std::getenv("DISPLAY");
  if (std::getenv("BASINS_TEST_DISPLAY") != nullptr && given != nullptr) {
    name_ = given;
    return;
  }
  // The server picks a free number, and prints it when it is ready.
  server_ = std::make_unique<Process>(std::vector<std::string>{
      "Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp", "-noreset"});
  if (!wait_until([&] { return server_->out().ends_with('\n'); })) {
    throw std::runtime_error("Xvfb did not start: " + server_->err());
  }
  name_ = ":" + std::to_string(std::stoi(server_->out()));
}

TestDisplay::~TestDisplay() {
  keeps_server_.reset();
  if (server_) {
    server_->send(SIGTERM);  // It then removes its socket.
    wait_until([&] { return !server_->running(); });
  }
}

std::vector<std::string> TestDisplay::environment() const {
  return {"DISPLAY=" + name_, "WAYLAND_DISPLAY", "XDG_SESSION_TYPE=x11"};
}

std::string TestDisplay::xdotool(std::vector<std::string> arguments) const {
  arguments.insert(arguments.begin(), "xdotool");
  const std::string out = Process(arguments, environment()).wait().out;
  return out.substr(0, out.find('\n'));
}

void TestDisplay::set_scale(double scale) {
  Connection display = connect(name_);
  const std::string resources = "Xft.dpi:\t" + std::to_string(std::lround(96 * scale)) + "\n";
  XChangeProperty(display.get(), XDefaultRootWindow(display.get()), XA_RESOURCE_MANAGER, XA_STRING,
                  8, PropModeReplace, reinterpret_cast<const unsigned char*>(resources.data()),
                  static_cast<int>(resources.size()));
  XSync(display.get(), False);
  keeps_server_ = std::move(display);
}

std::string TestDisplay::top_window() const {
  const Connection display = connect(name_);
  Window root = XDefaultRootWindow(display.get());
  Window parent = 0;
  Window* from_bottom = nullptr;
  unsigned count = 0;
  XQueryTree(display.get(), root, &root, &parent, &from_bottom, &count);
  std::string top;
  for (const Window window : std::span(from_bottom, count)) {
    XWindowAttributes state{};
    XGetWindowAttributes(display.get(), window, &state);
    if (state.map_state == IsViewable) {
      top = std::to_string(window);
    }
  }
  XFree(from_bottom);
  return top;
}

Image TestDisplay::capture(const std::string& window) const {
  const Connection display = connect(name_);
  XWindowAttributes shape{};
  XGetWindowAttributes(display.get(), std::stoul(window), &shape);
  XImage* shot = XGetImage(display.get(), std::stoul(window), 0, 0, shape.width, shape.height,
                           AllPlanes, ZPixmap);
  Image image{{shape.width, shape.height}};
  for (int y = 0; y < shape.height; ++y) {
    for (int x = 0; x < shape.width; ++x) {
      image.pixels.push_back(0xFF000000U | from_argb(XGetPixel(shot, x, y)));
    }
  }
  XDestroyImage(shot);
  return image;
}

Image TestDisplay::icon(const std::string& window) const {
  constexpr long kMostWords = 1 << 20;
  const Connection display = connect(name_);
  Atom type = 0;
  int format = 0;
  unsigned long count = 0;
  unsigned long bytes_left = 0;
  unsigned char* data = nullptr;
  XGetWindowProperty(display.get(), std::stoul(window),
                     XInternAtom(display.get(), "_NET_WM_ICON", False), 0, kMostWords, False,
                     XA_CARDINAL, &type, &format, &count, &bytes_left, &data);
  const std::span words(reinterpret_cast<const unsigned long*>(data), count);
  Image image;
  if (words.size() > 2) {
    image.size = {static_cast<int>(words[0]), static_cast<int>(words[1])};
    std::ranges::transform(words.subspan(2), std::back_inserter(image.pixels), from_argb);
  }
  XFree(data);
  return image;
}

}  // namespace basins
