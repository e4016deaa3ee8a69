#include "app/io/video_file.h"

#include <cstdlib>
#include <stdexcept>
#include <system_error>

#include "compute/base/formatted.h"
#include "compute/base/text.h"

namespace basins {
namespace {

std::vector<std::string> encoder_command(bool is_webm, Size size, double frames_per_second) {
  // Players want even sides and television's colour matrix, and must be told that the rest is sRGB.
  constexpr std::string_view kConversion =
      "-vf scale=ceil(iw/2)*2:ceil(ih/2)*2:out_color_matrix=bt709:out_range=tv,format=yuv420p,"
      "setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1";
  constexpr std::string_view kMp4 = "-c:v libx264 -crf 16 -preset fast -movflags +faststart -f mp4";
  constexpr std::string_view kWebm = "-c:v libvpx-vp9 -crf 20 -b:v 0 -cpu-used 4 -row-mt 1 -f webm";
  // It writes to a file that we have open, so no name of the user's reaches it.
  const std::string arguments = formatted(
      "-hide_banner -loglevel error -f rawvideo -pixel_format rgb0 -video_size {}x{} -framerate {} "
      "-i pipe:0 {} {} -y file:/proc/self/fd/3",
      size.width, size.height, frames_per_second, kConversion, is_webm ? kWebm : kMp4);
  const char* named = std::getenv("BASINS_FFMPEG");
  std::vector<std::string> command{named != nullptr && *named != '\0' ? named : "ffmpeg"};
  for (const std::string_view word : split_words(arguments)) {
    command.emplace_back(word);
  }
  return command;
}

}  // namespace

bool has_video_extension(const std::filesystem::path& path) {
  const std::string extension = lowered(path.extension().string());
  return extension == ".mp4" || extension == ".webm";
}

VideoFile::VideoFile(const std::filesystem::path& path, Size size, double frames_per_second)
    : path_(path), file_(path) {
  const bool is_webm = lowered(path.extension().string()) == ".webm";
  try {
    encoder_.emplace(encoder_command(is_webm, size, frames_per_second), file_.descriptor());
  } catch (const std::system_error& error) {
    throw std::runtime_error(formatted(
        "{}. Install ffmpeg, or let './run video --help' fetch it; a folder of PNGs needs none",
        error.what()));
  }
}

void VideoFile::add(const Image& frame) {
  const std::string_view bytes(reinterpret_cast<const char*>(frame.pixels.data()),
                               frame.pixels.size() * sizeof(Rgba8));
  if (!encoder_->write(bytes)) {
    fail(encoder_->finish());
  }
}

void VideoFile::commit(const std::stop_token& stop) {
  // Some versions report a full disk and then claim success.
  const ChildProcess::Ending ending = encoder_->finish(stop);
  if (!ending.succeeded || ending.messages.find("Error") != std::string::npos) {
    fail(ending);
  }
  file_.commit();
}

void VideoFile::fail(const ChildProcess::Ending& ending) const {
  const std::vector<std::string_view> lines = split_words(ending.messages, "\n");
  throw std::runtime_error(formatted("cannot write {}: ffmpeg {}", path_.string(),
                                     lines.empty()
                                         ? "was stopped, perhaps by a limit on memory or file size"
                                         : formatted("says: {}", lines.front())));
}

}  // namespace basins
