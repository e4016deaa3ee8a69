#include "tests/window_display.h"

#include <cmath>
#include <csignal>
#include <cstdlib>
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
      const auto rgb = static_cast<Rgba8>(XGetPixel(shot, x, y));
      image.pixels.push_back(0xFF000000U | (rgb & 0xFFU) << 16U | (rgb & 0xFF00U) |
                             (rgb >> 16U & 0xFFU));
    }
  }
  XDestroyImage(shot);
  return image;
}

}  // namespace basins
