#include "app/session/screenshots.h"

#include <utility>

#include "app/io/folders.h"
#include "app/io/scene_file.h"
#include "compute/backend/whole_frame.h"
#include "compute/base/formatted.h"
#include "compute/plan/planner.h"

namespace basins {
namespace {

Image paint(const FramePlan& plan, DeviceChoice device) {
  try {
    return paint_frame(*open_backend(device, plan), plan).image;
  } catch (const DeviceError&) {
    return paint_frame(*open_cpu(), plan).image;
  }
}

/// Invalid text leaves the last picture on screen, and so in the screenshot.
std::optional<Reading> read_if_valid(const std::string& text, const Parameters& parameters) {
  try {
    return read_for_editing(text, parameters);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace

Screenshots::Screenshots(std::filesystem::path folder, Wake wake)
    : folder_(std::move(folder)),
      wake_(std::move(wake)),
      thread_([this](const std::stop_token& quit) { serve(quit); }) {}

void Screenshots::save(const Session& session, DeviceChoice device) {
  const std::scoped_lock lock(mutex_);
  requests_.push_back({session.document(), session.unread_text(), device});
  changed_.notify_all();
}

bool Screenshots::busy() {
  const std::scoped_lock lock(mutex_);
  return !requests_.empty();
}

void Screenshots::finish() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [this] { return requests_.empty(); });
}

std::vector<Notice> Screenshots::take_notices() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(notices_, {});
}

void Screenshots::serve(const std::stop_token& quit) {
  std::unique_lock lock(mutex_);
  // The wait is true while there are requests, even after the stop.
  while (changed_.wait(lock, quit, [this] { return !requests_.empty(); })) {
    Request request = std::move(requests_.front());
    lock.unlock();
    Notice notice = write(std::move(request));
    lock.lock();
    requests_.pop_front();
    notices_.push_back(std::move(notice));
    changed_.notify_all();
    wake_();
  }
}

Notice Screenshots::write(Request request) const {
  try {
    Document& document = request.document;
    if (const auto typed = request.unread_text
                               ? read_if_valid(*request.unread_text, document.scene.parameters)
                               : std::nullopt) {
      document.set_formula(*typed);
    }
    Planner planner;
    planner.adopt(document.formula);
    const Image image = paint(planner.plan(document.scene), request.device);
    const std::filesystem::path folder = folder_.empty() ? pictures_folder() : folder_;
    return {formatted("Saved {}", save_new_png(folder, image, document.scene).string())};
  } catch (const std::exception& error) {
    return {formatted("The picture was not saved: {}", error.what()), true};
  }
}

}  // namespace basins
