#pragma once

#include <condition_variable>
#include <deque>
#include <filesystem>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "app/session/latest_job.h"
#include "app/session/session.h"
#include "compute/device/device.h"

namespace basins {

/// Something to tell the user.
struct Notice {
  std::string text;
  bool is_error = false;
};

/// Renders and saves pictures in the background, one after the other. None is ever dropped: the
/// destructor waits for them all.
class Screenshots {
 public:
  /// An empty `folder` stands for the user's pictures folder.
  Screenshots(std::filesystem::path folder, Wake wake);

  /// Saves the session's scene as it is now, with any text that was typed and is not yet read.
  /// The CPU takes over if `device` fails.
  void save(const Session& session, DeviceChoice device);

  [[nodiscard]] bool busy();
  /// Returns when every picture is saved, or has failed.
  void finish();
  /// What became of each picture since the last call.
  std::vector<Notice> take_notices();

 private:
  struct Request {
    Document document;
    std::optional<std::string> unread_text;
    DeviceChoice device;
  };

  void serve(const std::stop_token& quit);
  [[nodiscard]] Notice write(Request request) const;

  std::filesystem::path folder_;
  Wake wake_;
  std::mutex mutex_;
  std::condition_variable_any changed_;
  /// The first is the one in hand.
  std::deque<Request> requests_;
  std::vector<Notice> notices_;
  std::jthread thread_;
};

}  // namespace basins
