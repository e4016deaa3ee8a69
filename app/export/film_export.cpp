#include "app/export/film_export.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "app/export/frame_folder.h"
#include "app/export/one_behind.h"
#include "app/io/video_file.h"
#include "base/formatted.h"
#include "base/stopwatch.h"
#include "base/text.h"
#include "compute/plans/planner/planner.h"

namespace basins {
namespace {

namespace fs = std::filesystem;

/// Draws shots. Each comes out the same whichever were drawn before it.
class Camera {
 public:
  explicit Camera(std::unique_ptr<Backend> backend) : backend_(std::move(backend)) {}

  PaintedFrame draw(const Shot& shot, const std::stop_token& stop) {
    PaintedFrame frame = draw(shot.scene, planners_.front(), stop);
    if (shot.other) {
      cross_fade(frame.image.pixels, draw(*shot.other, planners_.back(), stop).image.pixels,
                 shot.fade);
    }
    return frame;
  }

 private:
  PaintedFrame draw(const Scene& scene, Planner& planner, const std::stop_token& stop) {
    planner.forget_shading_range();
    return paint_frame(*backend_, planner.plan(scene, stop), {stop});
  }

  std::unique_ptr<Backend> backend_;
  std::array<Planner, 2> planners_;
};

/// Counted from 0.
std::vector<int> frames_of_part(int count, const FilmPart& part) {
  if (part.number < 1 || part.number > part.count) {
    throw InputError(formatted("there is no part {} of {}", part.number, part.count));
  }
  const auto start_of = [&](std::int64_t index) {
    return static_cast<int>(index * count / part.count);
  };
  std::vector<int> frames;
  for (int frame = start_of(part.number - 1); frame < start_of(part.number); ++frame) {
    frames.push_back(frame);
  }
  return frames;
}

}  // namespace

int count_frames(const Film& film, const FilmSettings& settings) {
  if (!(settings.frames_per_second >= 1 && settings.frames_per_second <= kMaxFramesPerSecond)) {
    throw InputError(formatted("a film has from 1 to {} frames a second", kMaxFramesPerSecond));
  }
  const double count = film.seconds() * settings.frames_per_second;
  if (!(count > 0 && count <= kMaxFrames)) {
    throw InputError(formatted("a film must last some time, and at most {} frames", kMaxFrames));
  }
  if (std::max(film.size().width, film.size().height) > kMaxFilmSide) {
    throw InputError(formatted("a film has at most {} pixels a side", kMaxFilmSide));
  }
  return std::max(static_cast<int>(std::lround(count)), 2);
}

FilmReport save_film(const fs::path& path, Film film, const FilmSettings& settings,
                     const FrameProgress& progress) {
  const Stopwatch stopwatch;
  film.last_for(settings.seconds.value_or(film.seconds()));
  const int count = count_frames(film, settings);
  film.follow_roots(progress.stop);
  std::vector<int> frames = frames_of_part(count, settings.part);
  FilmReport report;
  std::optional<VideoFile> video;
  std::optional<FrameFolder> folder;
  if (has_video_extension(path)) {
    if (settings.part.count > 1) {
      throw InputError("only a folder of PNGs can be made in parts");
    }
    video.emplace(path, film.size(), settings.frames_per_second);
  } else if (path.has_extension() && !fs::is_directory(path)) {
    throw InputError(
        formatted("{} ends in neither .mp4 nor .webm; a folder's name needs a / at its end",
                  in_quotes(path.string())));
  } else {
    const std::vector<bool> drawn = folder.emplace(path, film, count).drawn_frames(progress.stop);
    report.frames_kept =
        static_cast<int>(std::erase_if(frames, [&](int frame) { return drawn[frame]; }));
  }

  Camera camera(open_backend(settings.device,
                             [&](const std::string& cause) { report.fallbacks.push_back(cause); }));
  OneBehind writing;
  for (const int frame : frames) {
    const Stopwatch drawing;
    Shot shot = film.frame(frame, count);
    PaintedFrame painted = camera.draw(shot, progress.stop);
    report.drawing_seconds += drawing.seconds();
    report.undecided += painted.undecided;
    writing.start([&, frame, scene = std::move(shot.scene), image = std::move(painted.image)] {
      video ? video->add(image) : folder->save(frame, image, scene);
    });
    progress.tell(++report.frames_drawn / static_cast<double>(frames.size()));
  }
  writing.finish();
  if (video) {
    video->commit(progress.stop);
  }
  report.seconds = stopwatch.seconds();
  return report;
}

}  // namespace basins
