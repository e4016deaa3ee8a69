#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "app/session/exports.h"
#include "app/session/keyframe_list.h"
#include "app/ui/toolkit/file_dialog.h"
#include "app/ui/windows/cards.h"
#include "app/ui/windows/film_preview.h"

namespace basins {

/// The film's timeline, with its preview, its files and its export.
class FilmWindow {
 public:
  FilmWindow(KeyframeList& list, const Wake& wake) : list_(list), cards_(wake), preview_(wake) {}

  /// Returns whether it stays open.
  bool draw(const Session& session, Actions& actions, DeviceChoice device, Exports& exports,
            FileDialog& dialog);
  /// Once a frame.
  void advance(double seconds, bool is_open, const Session& session, Actions& actions);
  [[nodiscard]] bool needs_frames() const { return preview_.needs_frames(); }

 private:
  void follow_list(const std::vector<Document>& keyframes);
  void draw_keyframes(const std::vector<Document>& keyframes, const Session& session,
                      Actions& actions);
  void draw_chosen(const std::vector<Document>& keyframes, const Session& session,
                   Actions& actions);
  void draw_player(std::size_t keyframes);
  void draw_format();
  void draw_files(DeviceChoice device, Exports& exports, FileDialog& dialog);

  KeyframeList& list_;
  int revision_ = -1;
  /// Null for too few keyframes; `why_no_film_` then says so.
  std::shared_ptr<const Film> film_;
  std::string why_no_film_;
  /// Of the keyframes' thumbnails.
  std::vector<std::string> keys_;
  std::size_t chosen_ = 0;
  Cards cards_;
  FilmPreview preview_;
};

}  // namespace basins
