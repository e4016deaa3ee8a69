#pragma once

#include <optional>

#include "app/session/latest_job.h"
#include "app/session/session.h"

namespace basins {

/// Reads what the user types on a thread of its own, so that the last formula stays free to move
/// while a hard one is being solved.
class DraftReader {
 public:
  explicit DraftReader(const Wake& wake);

  /// Call once a frame. It waits a few milliseconds at most.
  void update(Session& session);
  /// Whether the text has changed since the last update.
  [[nodiscard]] bool has_work(const Session& session) const {
    return session.unread_text() != being_read_;
  }

 private:
  struct Typed {
    TypedFormula text;
    Parameters parameters;
  };

  std::optional<TypedFormula> being_read_;
  LatestJob<Typed, Reading> job_;
};

}  // namespace basins
