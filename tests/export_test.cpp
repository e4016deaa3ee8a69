// Posters and films, from the command line.

#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <system_error>

#include "app/io/scene_file.h"
#include "base/formatted.h"
#include "compute/backends/device/device.h"
#include "compute/backends/passes/whole_frame.h"
#include "compute/plans/planner/planner.h"
#include "compute/scenes/scene/palettes.h"
#include "tests/expect.h"

namespace basins {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

Outcome succeed(const Words& arguments) {
  Outcome outcome = run_basins(arguments);
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  return outcome;
}

Words joined(Words words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

class Export : public testing::Test {
 protected:
  Export() { fs::create_directory(folder / "Bäume 分形"); }

  TemporaryFolder folder;
};

TEST_F(Export, APosterInBandsAndTilesEqualsThePictureInOnePiece) {
  // More than one band; and wider than one tile, and than a float can count in parts of a pixel.
  for (const std::string size : {"1700x1300", "200000x9"}) {
    const std::string path = folder / "Bäume 分形/z³ 1.png";
    succeed({"render", "--size", size, "--center", "0.001i", "--samples", "4", "--device", "cpu",
             "-o", path});
    const Scene scene = load_scene(path);
    std::vector<Rgba8> whole(scene.size.area());
    open_cpu()->paint(Planner().plan(scene),
                      {{0, 0, scene.size.width, scene.size.height}, Quality::kFinal}, whole);
    EXPECT_TRUE(read_png(path).pixels == whole) << size;
  }
}

TEST_F(Export, APosterNeedsLittleMemoryAndAnInterruptionLeavesNothing) {
  Process program({basins_program(), "render", "--size", "200000x200000", "--samples", "1",
                   "--device", "cpu", "-o", folder / "a.png"});
  ASSERT_TRUE(wait_until([&] {
    std::error_code gone;
    const fs::path first = folder / folder.names().front();
    return fs::is_regular_file(first, gone) && fs::file_size(first, gone) > 1'000'000;
  }));
  const std::string status = read_file(formatted("/proc/{}/status", program.id()));
  EXPECT_LT(std::stol(status.substr(status.find("VmHWM:") + 6)), kIsSanitized ? 800'000 : 200'000);
  program.send(SIGINT);
  EXPECT_EQ(program.wait().status, 1);
  EXPECT_EQ(folder.names(), Words{"Bäume 分形"});
}

TEST_F(Export, APosterHasItsBitsItsResolutionAndItsPalette) {
  write_file(folder / "two.ugr",
             "a { gradient: index=0 color=255 }\nSky { gradient: index=0 color=16744448 index=99 "
             "color=0 }");
  succeed({"render", "--size", "64x48", "--bits", "16", "--dpi", "254", "--look", "steps",
           "--palette", folder / "two.ugr:sky", "-o", folder / "16.png"});
  const std::string bytes = read_file(folder / "16.png");
  EXPECT_EQ(bytes[24], 16);
  EXPECT_NE(bytes.find(std::string("pHYs\0\0\x27\x10\0\0\x27\x10\x01", 13)), std::string::npos);

  fs::remove(folder / "two.ugr");
  succeed({"render", folder / "16.png", "-o", folder / "8.png"});
  EXPECT_EQ(load_scene(folder / "8.png").colouring.palette.name, "Sky");
  const Image fine = read_png(folder / "16.png");
  const Image plain = read_png(folder / "8.png");
  for (std::size_t k = 0; k < plain.pixels.size(); ++k) {
    ASSERT_NEAR(fine.pixels[k] >> 16U & 0xFFU, plain.pixels[k] >> 16U & 0xFFU, 2) << k;
  }
}

TEST_F(Export, TheProgressBarShowsOnATerminalOnly) {
  const std::string command = formatted("'{}' render --size 200000x200000 --device cpu -o '{}'",
                                        basins_program(), folder / "a.png");
  Process on_terminal(
      {"script", "--quiet", "--flush", "--command", "exec timeout 1.5 " + command, "/dev/null"});
  const Outcome plain = Process({"bash", "-c", "timeout 1.5 " + command}).wait();
  EXPECT_EQ(plain.err, "basins: interrupted\n");
  EXPECT_CONTAINS(on_terminal.wait().out, " left");
}

TEST_F(Export, ThePartsOfAFilmEqualTheWholeAndItResumes) {
  const Words film{"video",     "cubic", "--dive", "14", "--size",   "96x54",
                   "--seconds", "2",     "--fps",  "10", "--device", "cpu"};
  succeed(joined(film, {"-o", folder / "whole"}));
  for (const char* part : {"3/3", "1/3"}) {
    succeed(joined(film, {"-o", folder / "parts", "--part", part}));
  }
  EXPECT_FALSE(fs::exists(folder / "parts/frame-000010.png"));
  EXPECT_CONTAINS(succeed(joined(film, {"-o", folder / "parts"})).err,
                  "13 frames were there already");
  for (int frame = 1; frame <= 20; ++frame) {
    const std::string name = formatted("frame-{:06}.png", frame);
    EXPECT_TRUE(read_file(folder / ("whole/" + name)) == read_file(folder / ("parts/" + name)))
        << name;
  }
  EXPECT_EQ(load_scene(folder / "whole/frame-000020.png").view.width, Decimal(1e-14));

  const Outcome other = run_basins({"video", "cubic", "octic", "-o", folder / "whole"});
  EXPECT_EQ(other.status, 2);
  EXPECT_CONTAINS(other.err, "belongs to another film");
}

TEST_F(Export, AFilmFileGivesTheFramesOfTheCommandThatWroteIt) {
  const Words film{"video",  "cubic",  "octic", "--size",        "64x36", "--fps",    "2",
                   "--loop", "--hold", "0.5",   "--leg-seconds", "1.5",   "--easing", "smooth"};
  succeed(joined(film, {"-o", folder / "a.film"}));
  succeed(joined(film, {"-o", folder / "direct", "--device", "cpu"}));
  succeed({"video", folder / "a.film", "-o", folder / "stored", "--device", "cpu"});
  for (int frame = 1; frame <= 8; ++frame) {
    const std::string name = formatted("frame-{:06}.png", frame);
    EXPECT_TRUE(read_png(folder / ("direct/" + name)).pixels ==
                read_png(folder / ("stored/" + name)).pixels)
        << name;
  }
  EXPECT_FALSE(fs::exists(folder / "stored/frame-000009.png"));
}

TEST_F(Export, MarksLieWhereTheirPointsAreInEveryBand) {
  // 400 pixels to the unit. The orbit of 2 goes to 17/12, and a quarter turn puts it below.
  const Words picture{"render", "--size",   "1600x2000", "--center",  "0", "--width",
                      "4",      "--rotate", "90",        "--samples", "1", "--pin",
                      "2",      "--device", "cpu",       "-o"};
  succeed(joined(picture, {folder / "plain.png"}));
  succeed(joined(picture, {folder / "marked.png", "--marks", "orbit"}));
  const Image plain = read_png(folder / "plain.png");
  const Image marked = read_png(folder / "marked.png");
  const auto is_marked = [&](int x, int y) {
    return plain.pixels.at(y * 1600 + x) != marked.pixels.at(y * 1600 + x);
  };
  for (int y = 1410; y < 1800; ++y) {
    ASSERT_TRUE(is_marked(800, y) && !is_marked(780, y) && !is_marked(800, 2000 - y)) << y;
  }
  EXPECT_TRUE(load_scene(folder / "marked.png").marks.orbit);
}

TEST_F(Export, LayersAreNamedOnTheCommandLine) {
  succeed({"render", "--look", "steps", "--layer",
           "stripes:blend=overlay:opacity=0.5:palette=greys", "--layer", "lines", "-o",
           folder / "a.toml"});
  const std::vector<Layer> layers = load_scene(folder / "a.toml").colouring.layers;
  ASSERT_EQ(layers.size(), 3);
  EXPECT_EQ(
      layers[1],
      (Layer{
          .look = Look::kStripes, .gradient = greys(), .blend = Blend::kOverlay, .opacity = 0.5}));
  for (const auto& [layer, cause] : {std::pair{"stripes:opacity=2", "opacity"},
                                     {"stripe", "stripes"},
                                     {"lines:blnd=screen", "blend"}}) {
    const Outcome outcome = run_basins({"render", "--layer", layer, "-o", folder / "b.png"});
    EXPECT_EQ(outcome.status, 2) << layer;
    EXPECT_CONTAINS(outcome.err, cause);
  }
}

TEST_F(Export, RefusesAFilmThatCannotBeMade) {
  const std::pair<Words, const char*> cases[] = {
      {{"cubic", "-o", folder / "a.mp4"}, "at least two scenes"},
      {{"cubic", "octic", "-o", folder / "a.avi"}, "neither .mp4 nor .webm"},
      {{"cubic", "octic", "--part", "1/2", "-o", folder / "a.mp4"}, "only a folder"},
      {{"cubic", "octic", "--part", "3/2", "-o", folder / "a"}, "no part 3 of 2"},
      {{"cubic", "octic", "--seconds", "1e9", "-o", folder / "a"}, "at most 999999 frames"},
      {{"cubic", "octic", "--fps", "0", "-o", folder / "a"}, "from 1 to 240"},
      {{"cubic", "octic", "--size", "16384x16200", "-o", folder / "a.mp4"}, "players may refuse"},
      {{"cubic", "octic", "--size", "16384x16200", "-o", folder / "a.webm"}, "million pixels"},
      {{"cubic", "nothing.toml", "-o", folder / "a"}, "nothing.toml"}};
  for (const auto& [arguments, cause] : cases) {
    const Outcome outcome = run_basins(joined({"video"}, arguments));
    EXPECT_EQ(outcome.status, 2) << cause;
    EXPECT_CONTAINS(outcome.err, cause);
  }
  for (const auto& [encoder, cause] :
       {std::pair{"/no/ffmpeg", "Install ffmpeg"}, {"false", "ffmpeg was stopped"}}) {
    const Outcome outcome =
        run_basins({"video", "cubic", "octic", "--size", "64x36", "-o", folder / "a.mp4"},
                   {std::string("BASINS_FFMPEG=") + encoder});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_CONTAINS(outcome.err, cause);
  }
  EXPECT_EQ(folder.names(), Words{"Bäume 分形"});
}

class Video : public Export {
 protected:
  void SetUp() override {
    try {
      Process({tool("ffprobe"), "-version"}).wait();
    } catch (const std::system_error& error) {
      GTEST_SKIP() << "These tests need ffmpeg, which ./run test fetches: " << error.what();
    }
  }

  static std::string tool(const std::string& name) {
    const char* ffmpeg = std::getenv("BASINS_FFMPEG");
    return fs::path(ffmpeg != nullptr ? ffmpeg : "").replace_filename(name);
  }
};

TEST_F(Video, FfprobeFindsTheFilmThatWasAskedFor) {
  const std::string start = folder / "Bäume 分形/z³ 1.png";
  succeed({"render", "--size", "128x72", "-o", start});
  for (const auto& [name, codec] :
       {std::pair{"Bäume 分形/-a; $(b) %d.mp4", "h264"}, {"b.WEBM", "vp9"}}) {
    succeed({"video", start, "halley", "--seconds", "1.5", "--fps", "8", "-o", folder / name});
    const Outcome probed =
        Process({tool("ffprobe"), "-v", "error", "-count_frames", "-of", "csv=p=0", "-show_entries",
                 "stream=codec_name,width,height,r_frame_rate,nb_read_frames", folder / name})
            .wait();
    EXPECT_EQ(probed.out, formatted("{},128,72,8/1,12\n", codec)) << probed.err;

    // Its first frame has the picture's colours.
    const std::string first = Process({tool("ffmpeg"), "-v", "error", "-i", folder / name,
                                       "-frames:v", "1", "-f", "rawvideo", "-pix_fmt", "rgba", "-"})
                                  .wait()
                                  .out;
    constexpr std::size_t kPixel = 36 * 128 + 115;
    for (unsigned channel = 0; channel < 3; ++channel) {
      EXPECT_NEAR(static_cast<unsigned char>(first.at(4 * kPixel + channel)),
                  read_png(start).pixels[kPixel] >> (8 * channel) & 0xFFU, 6);
    }
  }
}

TEST_F(Video, WithoutX264AnMp4TakesOpenH264OrNamesWebm) {
  const auto film_without = [&](std::string_view encoders) {
    write_file(
        folder / "ffmpeg",
        formatted("#!/bin/bash\n[[ $* != *libx264* ]] && '{}' \"$@\" | grep -Ev '{}'; true\n",
                  tool("ffmpeg"), encoders));
    fs::permissions(folder / "ffmpeg", fs::perms::owner_all);
    return run_basins(
        {"video", "cubic", "octic", "--size", "64x36", "--seconds", "0.2", "-o", folder / "a.mp4"},
        {"BASINS_FFMPEG=" + folder / "ffmpeg"});
  };
  EXPECT_CONTAINS(film_without("libx264|libopenh264").err, "name a .webm file");
  if (Process({tool("ffmpeg"), "-encoders"}).wait().out.find("libopenh264") == std::string::npos) {
    GTEST_SKIP() << "This ffmpeg has no OpenH264";
  }
  EXPECT_EQ(film_without("libx264").status, 0);
  EXPECT_CONTAINS(Process({tool("ffprobe"), folder / "a.mp4"}).wait().err, "libopenh264");
}

TEST_F(Video, AFullDiskLeavesTheOldFilm) {
  write_file(folder / "a.mp4", "old");
  const Outcome outcome =
      Process({"bash", "-c", R"(ulimit -f 4; exec "$0" video cubic octic --size 320x180 -o "$1")",
               basins_program(), folder / "a.mp4"})
          .wait();
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(read_file(folder / "a.mp4"), "old");
  EXPECT_EQ(folder.names().size(), 2);
}

}  // namespace
}  // namespace basins
