#include "app/ui/explorer/explorer.h"

#include <algorithm>
#include <chrono>
#include <iostream>
#include <thread>
#include <utility>

#include "app/session/diving.h"
#include "app/session/exports.h"
#include "app/session/formula_reader.h"
#include "app/session/framing.h"
#include "app/session/last_state.h"
#include "app/session/quitting.h"
#include "app/session/thumbnails.h"
#include "app/ui/explorer/keys.h"
#include "app/ui/panels/side_panel.h"
#include "app/ui/picture/handles.h"
#include "app/ui/picture/pane_picture.h"
#include "app/ui/picture/picture_input.h"
#include "app/ui/picture/status_bar.h"
#include "app/ui/toolkit/docks.h"
#include "app/ui/toolkit/theme.h"
#include "app/ui/toolkit/toolkit.h"
#include "app/ui/toolkit/window.h"
#include "app/ui/windows/file_windows.h"
#include "app/ui/windows/help_window.h"
#include "app/ui/windows/tour_window.h"
#include "base/formatted.h"
#include "base/parallel.h"
#include "platform/temporary_file.h"

namespace basins {
namespace {

/// Where the display does not pace the frames, this does.
constexpr double kShortestFrameSeconds = 1.0 / 250;
/// For this long after the pointer stops on a panel, a tooltip may still come.
constexpr double kTooltipSeconds = 0.7;
constexpr double kTooltipTickSeconds = 0.1;
constexpr double kRepeatSeconds = 0.05;
constexpr double kNoticeSeconds = 5;
constexpr double kErrorSeconds = 15;

double seconds_now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

Size window_size_for(const Scene& scene) {
  constexpr int kPanel = static_cast<int>(theme::kMargin + theme::kPanelWidth);
  return scene.is_split() ? PaneLayout::around(scene.size, kPanel).window : scene.size;
}

/// All is saved by now. A thread may still be in a call that cannot be stopped, such as a compile.
void exit_unless_stopped(const std::stop_token& stop) {
  constexpr double kGraceSeconds = 0.5;
  if (sleep_unless_stopped(kGraceSeconds, stop)) {
    discard_output_and_exit(0);
  }
}

/// The frame loop: it carries input to the session, plans to the renderer, and news to the panels.
class Explorer {
 public:
  Explorer(const ExplorerOptions& options, const Document& first, bool frames_roots)
      : window_(options.window_size, frames_roots ? Size() : window_size_for(first.scene)),
        device_(options.device),
        first_(Pane::kFirst, options.device),
        toolkit_(window_),
        session_(fitted(first, frames_roots), !frames_roots && !options.resumes),
        screenshots_(options.screenshots, Window::wake) {}

  /// Goes on with the session of a window that was lost.
  void take_over(Session session) { session_ = std::move(session); }

  [[nodiscard]] Size window_size() const { return framebuffer_; }

  /// Returns when the user quits; or with the session, when a reset of the card has left the window
  /// unable to draw.
  std::optional<Session> run(const std::optional<Notice>& first_notice) {
    tell_if_any(first_notice);
    if (Window::takes_icon()) {
      window_.set_icon(paint_icon());
    }
    window_.set_visible(true);
    for (take_input(); !quits(); take_input()) {
      follow_background_work();
      draw();
      if (gl_context_is_lost()) {
        return session_;
      }
      sleep();
    }
    window_.set_visible(false);
    tell_if_any(
        last_state_.finish(session_.out_of_frame(session_.document_without_typing().scene)));
    return std::nullopt;
  }

 private:
  [[nodiscard]] Document fitted(Document document, bool frames_roots) const {
    Scene& scene = document.scene;
    if (const Size size = window_.framebuffer_size(); size.area() > 0) {
      scene.size = size;
    }
    if (frames_roots) {
      View& dynamical = scene.has_plane() ? scene.second_pane.view : scene.view;
      dynamical =
          scene.has_plane()
              ? framing_view(
                    *document.formula,
                    PaneLayout{scene.size, pixels_under_panel()}.pane_size(scene.is_split()))
              : framing_view_clear_of_panel(*document.formula, scene.size, pixels_under_panel());
    }
    return document;
  }

  bool quits() {
    // What is done by now has left its notice, which may call the quitting off.
    const Quitting::Work work{file_windows_.exports().busy(),
                              screenshots_.busy() || file_windows_.is_saving()};
    if (std::exchange(is_asked_to_quit_, false) || window_.take_close_request()) {
      tell_if_any(quitting_.ask(seconds_now(), work));
      if (quitting_.is_under_way()) {
        file_windows_.cancel_all_but_saves();
      }
    }
    if (quitting_.is_under_way()) {
      follow_files(0);
    }
    return quitting_.is_due(work);
  }

  /// For other work than the window's picture.
  [[nodiscard]] DeviceChoice device() const {
    if (first_.renderer().path().path == Path::kCpu) {
      return DeviceChoice::kCpu;
    }
    return device_ == DeviceChoice::kGl ? device_ : DeviceChoice::kAuto;
  }

  [[nodiscard]] PaneLayout layout() const {
    const auto output = file_windows_.output(state_);
    const float bottom = ImGui::GetIO().DisplaySize.y - free_area().bottom;
    return {framebuffer_, pixels_under_panel(),
            output ? std::optional(output->first) : std::nullopt,
            static_cast<int>(bottom * window_.pixels_per_unit())};
  }

  void fit_panes() {
    const auto output = file_windows_.output(state_);
    session_.apply(action::Compose{output ? std::optional(output->second) : std::nullopt,
                                   layout().covered_share()});
    session_.apply(action::Resize{layout().pane_size(session_.is_split())});
  }

  [[nodiscard]] bool needs_second_picture() const {
    return session_.fade() > 0 || (session_.is_composing() ? session_.attended() == Pane::kSecond
                                                           : session_.has_second_pane());
  }

  /// Empty while the handles are hidden.
  [[nodiscard]] std::optional<TrapFrame> trap_frame() const {
    const PanePicture& dynamical = session_.scene().has_plane() && second_ ? *second_ : first_;
    return state_.show_panel && !session_.previewing() ? dynamical.trap_frame() : std::nullopt;
  }

  /// The gradients wait for a picture that is still coarse.
  [[nodiscard]] bool can_cycle() const {
    return session_.scene().colouring.cycles() && !session_.previewing() &&
           std::ranges::all_of(pictures(), [&](const PanePicture* picture) {
             return picture->planning().up_to_date(session_) &&
                    picture->renderer().can_change_colours();
           });
  }

  [[nodiscard]] std::vector<const PanePicture*> pictures() const {
    return needs_second_picture() && second_ ? std::vector{&first_, &*second_}
                                             : std::vector{&first_};
  }

  [[nodiscard]] int pixels_under_panel() const {
    const float units = theme::scaled(theme::kMargin + theme::kPanelWidth);
    return state_.show_panel ? static_cast<int>(units * window_.pixels_per_unit()) : 0;
  }

  void take_input() {
    const double now = seconds_now();
    frame_seconds_ = now - std::exchange(frame_began_, now);
    session_.apply(action::Tick{frame_seconds_});
    framebuffer_ = window_.framebuffer_size();
    toolkit_.set_scale(window_.panel_scale());
    fit_panes();
    // All the input that has come counts in this frame, in its order, however slow frames are.
    while (Toolkit::input_waits() && !is_asked_to_quit_) {
      last_input_ = now;
      lay_out();
      Toolkit::end_pass();
    }
  }

  /// Begins a pass of the interface, and does what it asks for.
  void lay_out() {
    Toolkit::begin_pass();
    if (!ImGui::GetIO().WantCaptureMouse && !picture_input_.is_pressed()) {
      session_.apply(action::Attend{layout().pane_under_pointer(session_)});
    }
    picture_input_.handle(session_, actions_, layout(), state_.instruments.marks.orbit,
                          trap_frame());
    handle_keys(session_, actions_, state_, layout().area_of(session_, session_.attended()));
    carry_out_actions();
    if (!session_.previewing()) {
      instruments_.draw_overlays(session_, layout(), state_.instruments);
      draw_handles();
    }
    if (state_.instruments.wants_controls) {
      state_.show_panel = true;
      state_.page = Page::kNone;
    }
    if (state_.show_panel) {
      draw_status_bar(status());
    }
    const double covered_share = session_.is_composing() ? 0 : layout().covered_share();
    if (state_.show_panel && state_.page == Page::kNone) {
      const bool offers_way_back =
          first_.is_flat() && !session_.on_autopilot() && !session_.previewing();
      side_panel_.draw(session_, actions_, state_, instruments_,
                       {offers_way_back, file_windows_.imported_palettes(), covered_share,
                        layout().pixels_covered(session_)});
    }
    draw_notices(notices());
    if (state_.show_help) {
      draw_help_window(state_.show_help);
    }
    tour_.draw(state_.show_tour, actions_, state_.instruments, covered_share);
    carry_out_actions();
    instruments_.draw_windows(session_, actions_, state_.instruments);
    file_windows_.lay_out(
        session_, actions_, state_,
        {device(),
         session_.is_split() || session_.is_composing() ? 0 : layout().pixels_covered(session_)});
    carry_out_actions();
  }

  void draw_handles() const {
    for (const PaneArea& area : layout().areas(session_)) {
      draw_root_handles(session_, area, picture_input_.hovered_root(), state_.show_panel);
      if (state_.show_panel || session_.scene().has_plane()) {
        draw_parameter_handles(session_, area);
      }
      if (const std::optional<TrapFrame> frame = trap_frame();
          frame && session_.is_dynamical(area.pane)) {
        TrapHandles::draw(session_, area, *frame);
      }
    }
  }

  /// The only way from a panel, a key or a background job to the session.
  void carry_out_actions() {
    fit_panes();
    while (!actions_.empty()) {
      for (const auto& action : std::exchange(actions_, {})) {
        std::visit([this](const auto& kind) { carry_out(kind); }, action);
      }
    }
    for (KeyframeEdit& edit : session_.take_keyframe_edits()) {
      file_windows_.edit_keyframes(std::move(edit));
    }
  }

  void carry_out(const Action& action) {
    session_.apply(action);
    fit_panes();
  }

  void carry_out(const DiveFrom& dive) {
    state_.dive_digits = diving_.dive(session_, dive, state_.dive_digits);
  }

  void carry_out(const FindCopy& find) { diving_.find_copy(session_, find); }

  void carry_out(const Notice& notice) { tell(notice); }

  void carry_out(Request request) {
    if (request == Request::kSavePicture || request == Request::kSaveScene) {
      session_.apply(action::EndTyping{});
    }
    if (request == Request::kFrame) {
      session_.apply(action::FrameRoots{layout().pixels_covered(session_)});
    } else if (request == Request::kFindBoundary) {
      diving_.find_boundary(session_);
    } else if (request == Request::kSavePicture) {
      session_.apply(action::Arrive{});
      screenshots_.save(session_, device());
    } else if (request == Request::kToggleFullScreen) {
      window_.toggle_full_screen();
    } else if (request == Request::kQuit) {
      is_asked_to_quit_ = true;
    } else {
      file_windows_.carry_out(request, session_, actions_);
    }
  }

  void follow_background_work() {
    follow_files(frame_seconds_);
    tell_if_any(last_state_.update(session_.out_of_frame(session_.scene())));
    diving_.update(session_, actions_);
    if (std::optional<Action> read = formula_reader_.update(session_)) {
      actions_.emplace_back(std::move(*read));
    }
    if (can_cycle()) {
      constexpr double kLongestStep = 0.1;
      actions_.emplace_back(action::Cycle{std::min(frame_seconds_, kLongestStep)});
    }
    carry_out_actions();
    update_pictures();
    instruments_.update(frame_seconds_, session_, state_.instruments, device());
  }

  void update_pictures() {
    first_.update(session_);
    session_.apply(first_.plane());
    if (needs_second_picture()) {
      if (!second_) {
        second_.emplace(Pane::kSecond, device_);
      }
      second_->update(session_);
    } else if (second_) {
      second_->rest();
    }
    if (gl_context_is_lost()) {
      return;  // The next window tells of it.
    }
    const PathChoice& path = first_.renderer().path();
    if (path.deserves_notice && std::exchange(told_of_path_, path.reason) != path.reason) {
      tell({path.reason, path.path == Path::kCpu});
    }
    window_.set_title(formatted("basins ({})", path_name(path.path)));
  }

  void follow_files(double seconds) {
    if (const auto path = window_.take_dropped_file()) {
      file_windows_.open(*path, session_);
    }
    file_windows_.update(seconds, session_, actions_, state_);
    std::ranges::copy(screenshots_.take_notices(), std::back_inserter(actions_));
    // A save that has failed keeps the window open.
    for (const auto& action : actions_) {
      if (const Notice* notice = std::get_if<Notice>(&action);
          notice != nullptr && notice->is_error) {
        quitting_.call_off();
      }
    }
    carry_out_actions();
  }

  void tell_if_any(const std::optional<Notice>& notice) {
    if (notice) {
      tell(*notice);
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
    if (session_.is_split() || session_.is_composing()) {
      clear_target();
    }
    for (const PaneArea& area : layout().areas(session_)) {
      const int bottom = framebuffer_.height - area.top - area.viewport.size.height;
      if (area.pane == Pane::kFirst || second_) {
        (area.pane == Pane::kFirst ? first_ : *second_)
            .renderer()
            .draw(area.viewport, area.left, bottom);
      }
      if (session_.fade() > 0 && second_) {
        second_->renderer().draw(session_.shown(Pane::kSecond), area.left, bottom, session_.fade());
      }
    }
    Toolkit::end_pass_and_draw();
    window_.present(repeats_frame_);
  }

  /// Tells of the picture that is furthest behind.
  [[nodiscard]] Status status() {
    const PanePicture& picture = *std::ranges::min(pictures(), {}, [&](const PanePicture* pane) {
      return std::tuple(!pane->planning().error(), pane->planning().up_to_date(session_),
                        pane->renderer().progress().pass);
    });
    const PaneArea area = layout().area_of(session_, session_.attended());
    return {.path = first_.renderer().path(),
            .progress = picture.renderer().progress(),
            .planning = !picture.planning().up_to_date(session_),
            .refused = picture.planning().error().has_value(),
            .saving = screenshots_.busy(),
            .exporting = file_windows_.exports().busy()
                             ? std::optional(file_windows_.exports().progress_text())
                             : std::nullopt,
            .diving = diving_.busy(),
            .on_autopilot = session_.on_autopilot(),
            .viewport = area.viewport,
            .pointer = area.pointer(),
            .variable = session_.is_dynamical(area.pane) ? "z" : session_.scene().plane};
  }

  [[nodiscard]] std::vector<Notice> notices() const {
    std::vector<Notice> all;
    const auto add = [&](const Notice& notice) {
      if ((state_.show_panel || notice.is_error) &&
          std::ranges::count(all, notice.text, &Notice::text) == 0) {
        all.push_back(notice);
      }
    };
    for (const PanePicture* picture : pictures()) {
      std::ranges::for_each(picture->notices(), add);
    }
    if (notice_) {
      add(*notice_);
    }
    if (quitting_.is_under_way()) {
      add({"Saving; the window closes when that is done. Quit again to give it up.", true});
    }
    return all;
  }

  /// Where the last frame may have been dropped, it comes once more before a long sleep.
  void sleep() {
    const std::optional<double> seconds = seconds_to_sleep();
    const bool will_repeat = Window::may_drop_frames() && !repeats_frame_ &&
                             seconds.value_or(kRepeatSeconds) >= kRepeatSeconds;
    const bool has_news =
        Window::wait_for_news(will_repeat ? kRepeatSeconds : seconds, Toolkit::input_waits);
    repeats_frame_ = will_repeat && !has_news;
  }

  /// Empty when nothing will change until an event comes, or a background job wakes the loop.
  [[nodiscard]] std::optional<double> seconds_to_sleep() const {
    const double now = seconds_now();
    const bool paints = std::ranges::any_of(
        pictures(), [&](const PanePicture* picture) { return picture->needs_frames(session_); });
    if (paints || can_cycle() || session_.moving() || file_windows_.needs_frames() ||
        instruments_.needs_frames() || formula_reader_.has_work(session_) || repeating_key_held() ||
        Toolkit::input_waits() || is_asked_to_quit_) {
      return frame_began_ + kShortestFrameSeconds - now;
    }
    if (ImGui::GetIO().WantCaptureMouse && now < last_input_ + kTooltipSeconds) {
      return kTooltipTickSeconds;
    }
    if (const std::optional<double> seconds = session_.seconds_until_typing_ends()) {
      return seconds;
    }
    return notice_ ? std::optional(notice_ends_ - now) : std::nullopt;
  }

  // The window comes first: the others use its context, and their threads wake it.
  Window window_;
  DeviceChoice device_;
  PanePicture first_;
  std::optional<PanePicture> second_;
  Toolkit toolkit_;
  WindowState state_;
  Session session_;

  FormulaReader formula_reader_{Window::wake};
  Diving diving_{Window::wake};
  Screenshots screenshots_;
  LastState last_state_{last_state_path(), Window::wake};
  FileWindows file_windows_{Window::wake};

  PictureInput picture_input_;
  SidePanel side_panel_{Window::wake};
  Instruments instruments_{Window::wake};
  TourWindow tour_;
  std::optional<Notice> notice_;
  double notice_ends_ = 0;
  std::string told_of_path_;
  Actions actions_;
  bool is_asked_to_quit_ = false;
  Quitting quitting_;

  Size framebuffer_;
  bool repeats_frame_ = false;
  double frame_began_ = seconds_now();
  double frame_seconds_ = 0;
  double last_input_ = 0;
};

}  // namespace

void run_explorer(const ExplorerOptions& options) {
  const Resumed resumed = options.resumes ? resume(last_state_path()) : Resumed();
  const Document first = resumed.document
                             ? *resumed.document
                             : Document::open(options.scene, reading_of(options.formula));
  // It outlives the explorer, whose destructor waits for its threads.
  std::jthread deadline;
  std::optional<Explorer> explorer(std::in_place, options, first,
                                   options.frame_roots && !resumed.document);
  ExplorerOptions on_cpu = options;
  on_cpu.device = DeviceChoice::kCpu;
  for (std::optional<Session> lost = explorer->run(resumed.notice); lost;) {
    on_cpu.window_size = explorer->window_size();
    explorer.emplace(on_cpu, lost->document(), false).take_over(*lost);
    lost = explorer->run(Notice{"The card was reset, so the CPU has taken over.", true});
  }
  deadline = std::jthread(exit_unless_stopped);
}

}  // namespace basins
