#include "app/session/exports.h"

#include <utility>

#include "app/export/marks.h"
#include "app/export/time_left.h"
#include "app/io/scene_file.h"
#include "base/formatted.h"
#include "base/stopwatch.h"
#include "compute/backends/passes/whole_frame.h"
#include "compute/plans/planner/planner.h"
#include "compute/scenes/scene/plane.h"
#include "platform/folders.h"
#include "platform/output_file.h"

namespace basins {
namespace {

std::optional<Reading> read_if_valid(const TypedFormula& text, const Parameters& parameters) {
  try {
    return read_for_editing(text, parameters);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace

void Screenshots::save(const Session& session, DeviceChoice device) {
  const auto write = [=, folder = folder_, first = session.document(), pane = session.attended(),
                      previewed = session.previewing() ? std::optional(session.scene_to_save())
                                                       : std::nullopt,
                      text = session.unread_text(), values = session.parameters_for_typing(),
                      untyped = session.document_without_typing(),
                      colouring_of_second = session.scene_in(Pane::kSecond).colouring] {
    Document document = first;
    if (const auto typed = text ? read_if_valid(*text, values) : std::nullopt) {
      document.set_formula(*typed);
    } else {
      document = untyped;
    }
    const Scene scene = pane == Pane::kFirst
                            ? previewed.value_or(document.scene)
                            : second_scene_to_save(document.scene, colouring_of_second);
    Image image = paint_frame(*open_backend(device), Planner().plan(scene)).image;
    marks_of(scene).paint(image, 0);
    const std::filesystem::path path =
        save_new_png(folder.empty() ? pictures_folder() : folder, image, scene);
    return "Saved " + path.string();
  };
  queue_.add(
      [write](const std::stop_token&) { return notice_of("The picture was not saved", write); });
}

void Exports::save_poster(const std::filesystem::path& path, const Keyframe& picture,
                          const PosterSettings& settings, DeviceChoice device) {
  add(path, [=](const FrameProgress& progress) {
    validate(picture.scene);
    OutputFile::check_writable(path);
    const FramePlan plan = Planner().plan(picture.scene, progress.stop);
    return basins::save_poster(path, *open_backend(device, plan), plan, picture.scene, settings,
                               progress);
  });
}

void Exports::save_film(const std::filesystem::path& path, const Film& film,
                        const FilmSettings& settings) {
  add(path, [=](const FrameProgress& progress) {
    return basins::save_film(path, film, settings, progress).undecided;
  });
}

std::string Exports::progress_text() const {
  return progress_in_words(share_, seconds_);
}

void Exports::add(const std::filesystem::path& path,
                  std::function<std::size_t(const FrameProgress&)> write) {
  queue_.add([this, path, write = std::move(write)](const std::stop_token& stop) {
    constexpr double kNewsInterval = 0.2;
    share_ = 0;
    seconds_ = 0;
    const Stopwatch stopwatch;
    const auto note = [&](double share) {
      if (stopwatch.seconds() > seconds_ + kNewsInterval) {
        share_ = share;
        seconds_ = stopwatch.seconds();
        wake_();
      }
    };
    return notice_of(path.filename().string() + " was not finished", [&] {
      throw_if_stopped(stop);
      const std::size_t undecided = write({stop, note});
      return "Saved " + path.string() +
             (undecided > 0 ? formatted(", with {} undecided pixels", undecided) : "");
    });
  });
}

}  // namespace basins
