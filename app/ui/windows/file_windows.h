#pragma once

#include <filesystem>
#include <optional>
#include <utility>

#include "app/session/exports.h"
#include "app/session/files.h"
#include "app/session/session.h"
#include "app/ui/picture/window_state.h"
#include "app/ui/toolkit/file_dialog.h"
#include "app/ui/windows/export_window.h"
#include "app/ui/windows/film_window.h"
#include "app/ui/windows/gallery_window.h"
#include "app/ui/windows/variations_window.h"

namespace basins {

/// All that brings scenes in and takes pictures out: files, the clipboard, the gallery and exports.
class FileWindows {
 public:
  /// What it must know of the rest of the window.
  struct Surroundings {
    DeviceChoice device = DeviceChoice::kAuto;
    /// Of the first pane, on its left.
    int pixels_covered = 0;
  };

  explicit FileWindows(const Wake& wake);

  /// In each pass: draws the windows that are open.
  void lay_out(const Session& session, Actions& actions, WindowState& state,
               const Surroundings& surroundings);
  /// Ignores a request that has nothing to do with files.
  void carry_out(Request request, const Session& session, Actions& actions);
  void edit_keyframes(KeyframeEdit edit) { keyframes_.apply(std::move(edit)); }
  /// Once a frame.
  void update(double seconds, const Session& session, Actions& actions, WindowState& state);
  void open(const std::filesystem::path& path, const Session& session);
  /// The size that the picture is being composed for, and its pane.
  [[nodiscard]] std::optional<std::pair<Size, Pane>> output(const WindowState& state) const;
  void cancel_all_but_saves();

  [[nodiscard]] bool is_saving() const { return files_.is_saving() || keyframes_.busy(); }
  [[nodiscard]] bool needs_frames() const { return film_.needs_frames(); }
  [[nodiscard]] const Exports& exports() const { return exports_; }
  [[nodiscard]] std::span<const Palette> imported_palettes() const {
    return files_.imported_palettes();
  }

 private:
  Surroundings surroundings_;
  Files files_;
  KeyframeList keyframes_;
  Exports exports_;
  FileDialog dialog_;
  GalleryWindow gallery_;
  ExportWindow export_;
  VariationsWindow variations_;
  FilmWindow film_;
  bool has_opened_film_ = false;
};

}  // namespace basins
