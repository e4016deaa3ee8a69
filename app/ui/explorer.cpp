#include "app/ui/explorer.h"

#include <algorithm>
#include <chrono>
#include <iostream>
#include <utility>

#include "app/session/diving.h"
#include "app/session/open_file.h"
#include "app/session/planning.h"
#include "app/session/screenshots.h"
#include "app/ui/commands.h"
#include "app/ui/help_panel.h"
#include "app/ui/parameter_handles.h"
#include "app/ui/picture_input.h"
#include "app/ui/root_handles.h"
#include "app/ui/side_panel.h"
#include "app/ui/status_bar.h"
#include "app/ui/theme.h"
#include "app/ui/toolkit.h"
#include "app/ui/window.h"
#include "compute/base/formatted.h"
#include "render/renderer.h"

namespace basins {
namespace {

/// Where the display does not pace the frames, this does.
constexpr double kShortestFrameSeconds = 1.0 / 250;
/// For this long after the pointer stops on a panel, a tooltip may still come.
constexpr double kTooltipSeconds = 0.7;
constexpr double kTooltipTickSeconds = 0.1;
constexpr double kNoticeSeconds = 5;
constexpr double kErrorSeconds = 15;

double seconds_now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

/// The frame loop: it carries input to the session, plans to the renderer, and news to the panels.
class Explorer {
 public:
  Explorer(const ExplorerOptions& options, const Reading& reading)
      : window_(options.window_size, options.frame_roots ? Size() : options.scene.size),
        renderer_({.device = options.device, .wake = Window::wake}),
        toolkit_(window_),
        session_(first_document(options, reading)),
        screenshots_(options.screenshots, Window::wake) {}

  void run() {
    window_.set_visible(true);
    while (!commands_.quit && !window_.close_requested()) {
      take_input();
      if (!commands_.quit) {
        follow_background_work();
        draw();
        Window::wait_for_events(seconds_to_sleep());
      }
    }
    window_.set_visible(false);
    screenshots_.finish();
    follow_screenshots();
  }

 private:
  [[nodiscard]] Document first_document(const ExplorerOptions& options,
                                        const Reading& reading) const {
    Scene scene = options.scene;
    if (const Size size = window_.framebuffer_size(); size.area() > 0) {
      scene.size = size;
    }
    if (options.frame_roots) {
      scene.view = framing_view_beside(*reading.formula, scene.size, pixels_under_panel());
    }
    return Document::open(std::move(scene), reading);
  }

  [[nodiscard]] int pixels_under_panel() const {
    const float units = theme::scaled(theme::kMargin + theme::kPanelWidth);
    return commands_.show_panel ? static_cast<int>(units * window_.pixels_per_unit()) : 0;
  }

  void take_input() {
    const double now = seconds_now();
    session_.apply(action::Tick{now - std::exchange(frame_began_, now)});
    framebuffer_ = window_.framebuffer_size();
    session_.apply(action::Resize{framebuffer_});
    toolkit_.set_scale(window_.panel_scale());
    // All the input that has come counts in this frame, in its order, however slow frames are.
    while (Toolkit::input_waits() && !commands_.quit) {
      last_input_ = now;
      lay_out();
      Toolkit::end_pass();
    }
  }

  /// Begins a pass of the interface, and does what it asks for.
  void lay_out() {
    Toolkit::begin_pass();
    picture_input_.handle(session_);
    handle_keys(session_, commands_);
    draw_root_handles(session_, picture_input_.hovered_root(), commands_.show_panel);
    if (commands_.show_panel) {
      draw_parameter_handles(session_);
      side_panel_.draw(session_, commands_, view_is_flat_ && !session_.on_autopilot());
      draw_status_bar(status());
    }
    draw_notices(notices(), commands_.show_panel);
    if (commands_.show_help) {
      draw_help_panel(commands_.show_help);
    }
    carry_out_commands();
  }

  void carry_out_commands() {
    if (std::exchange(commands_.frame_roots, false)) {
      session_.apply(action::FrameRoots{pixels_under_panel()});
    }
    if (const auto from = std::exchange(commands_.dive_from, std::nullopt)) {
      commands_.dive_digits = diving_.dive(session_, *from, commands_.dive_digits);
    }
    if (std::exchange(commands_.find_boundary, false)) {
      diving_.find_boundary(session_);
    }
    if (std::exchange(commands_.save_picture, false)) {
      session_.apply(action::Arrive{});
      const bool on_cpu = renderer_.path().path == Path::kCpu;
      screenshots_.save(session_, on_cpu ? DeviceChoice::kCpu : DeviceChoice::kCuda);
    }
    if (std::exchange(commands_.toggle_full_screen, false)) {
      window_.toggle_full_screen();
    }
  }

  void follow_background_work() {
    follow_dropped_files();
    follow_screenshots();
    if (const auto error = diving_.update(session_)) {
      tell({*error, true});
    }
    if (auto planned = planning_.update(session_)) {
      view_is_flat_ = planned->plan.is_flat;
      plan_notes_ = planned->plan.notes;
      renderer_.show({std::move(planned->plan), std::move(planned->viewport)});
    }
    const Path path_before = renderer_.path().path;
    renderer_.update();
    const PathChoice& path = renderer_.path();
    if (path.path != path_before && path.path != Path::kInterop) {
      tell({path.reason, path.path == Path::kCpu});
    }
    window_.set_title(formatted("basins ({})", path_name(path.path)));
  }

  void follow_dropped_files() {
    if (auto path = window_.take_dropped_file()) {
      opening_.cancel();
      opening_.request({std::move(*path), session_.scene(), pixels_under_panel()});
    }
    auto result = opening_.take();
    if (result && !result->output) {
      tell({result->error.what(), true});
    } else if (result) {
      leave_text_field();
      session_.apply(action::Open{std::move(result->output->document)});
      std::string text = formatted("Opened {}", result->input.path.filename().string());
      for (const std::string& warning : result->output->warnings) {
        text += "\n" + warning;
      }
      tell({text});
    }
  }

  void follow_screenshots() {
    for (Notice& notice : screenshots_.take_notices()) {
      tell(std::move(notice));
    }
  }

  void tell(Notice notice) {
    std::cerr << notice.text << '\n';
    notice_ends_ = seconds_now() + (notice.is_error ? kErrorSeconds : kNoticeSeconds);
    notice_ = std::move(notice);
  }

  void draw() {
    if (notice_ && seconds_now() >= notice_ends_) {
      notice_.reset();
    }
    // Panels take their size from the pass before, so one that is not drawn goes first.
    lay_out();
    Toolkit::end_pass();
    lay_out();
    if (framebuffer_.area() == 0) {
      Toolkit::end_pass();
      return;
    }
    renderer_.draw(session_.shown());
    Toolkit::end_pass_and_draw();
    window_.present();
  }

  [[nodiscard]] Status status() {
    return {.path = renderer_.path(),
            .progress = renderer_.progress(),
            .planning = !planning_.up_to_date(session_),
            .refused = planning_.error().has_value(),
            .saving = screenshots_.busy(),
            .diving = diving_.busy(),
            .on_autopilot = session_.on_autopilot(),
            .viewport = session_.shown()};
  }

  [[nodiscard]] std::vector<Notice> notices() const {
    std::vector<Notice> all;
    if (const auto& error = planning_.error()) {
      all.push_back({*error, true});
    } else if (commands_.show_panel) {
      std::ranges::transform(plan_notes_, std::back_inserter(all),
                             [](const std::string& note) { return Notice{note}; });
    }
    if (notice_ && (commands_.show_panel || notice_->is_error)) {
      all.push_back(*notice_);
    }
    return all;
  }

  /// Empty when nothing will change until an event comes, or a background job wakes the loop.
  [[nodiscard]] std::optional<double> seconds_to_sleep() const {
    const double now = seconds_now();
    if (session_.moving() || renderer_.needs_frames() || planning_.has_work(session_) ||
        repeating_key_held() || Toolkit::input_waits() || commands_.quit) {
      return frame_began_ + kShortestFrameSeconds - now;
    }
    if (ImGui::GetIO().WantCaptureMouse && now < last_input_ + kTooltipSeconds) {
      return kTooltipTickSeconds;
    }
    return notice_ ? std::optional(notice_ends_ - now) : std::nullopt;
  }

  // The window comes first: the others use its context, and their threads wake it.
  Window window_;
  Renderer renderer_;
  Toolkit toolkit_;
  Commands commands_;
  Session session_;

  Planning planning_{Window::wake};
  Diving diving_{Window::wake};
  Screenshots screenshots_;
  LatestJob<OpenRequest, OpenedFile> opening_{open_file, Window::wake};

  PictureInput picture_input_;
  SidePanel side_panel_{Window::wake};
  std::vector<std::string> plan_notes_;
  bool view_is_flat_ = false;
  std::optional<Notice> notice_;
  double notice_ends_ = 0;

  Size framebuffer_;
  double frame_began_ = seconds_now();
  double last_input_ = 0;
};

}  // namespace

void run_explorer(const ExplorerOptions& options) {
  Explorer(options, read_for_editing(options.scene.formula, options.scene.parameters)).run();
}

}  // namespace basins
