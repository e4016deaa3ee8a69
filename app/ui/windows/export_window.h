#pragma once

#include "app/session/exports.h"
#include "app/session/session.h"
#include "app/ui/toolkit/file_dialog.h"

namespace basins {

/// Saves what is framed as a picture of any size.
class ExportWindow {
 public:
  /// `instruments` are the marks that are switched on. Returns whether it stays open.
  bool draw(const Session& session, Actions& actions, const Marks& instruments, DeviceChoice device,
            Exports& exports, FileDialog& dialog);

  [[nodiscard]] Size size() const { return size_; }
  [[nodiscard]] Pane pane() const { return pane_; }

 private:
  void draw_size();

  Pane pane_ = Pane::kFirst;
  Size size_{3840, 2160};
  int samples_ = 16;
  int bits_ = 8;
  int dots_per_inch_ = 300;
};

/// A progress bar and a button to cancel, while an export is under way.
void draw_export_progress(Exports& exports);

/// Goes on with a flow(): two fields for a size, each from 1 to `most`, and a switch for its
/// orientation.
void size_fields(Size& size, int most);

}  // namespace basins
