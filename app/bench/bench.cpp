#include "app/bench/bench.h"

#include <algorithm>
#include <array>
#include <string_view>
#include <vector>

#include "app/bench/painter.h"
#include "app/bench/tables.h"
#include "app/ui/explorer/window_probe.h"
#include "base/errors.h"
#include "compute/backends/gl/gl_backend.h"
#include "platform/process.h"

namespace basins::bench {
namespace {

Table window_frame(Backend& backend) {
  const Scene scene = standard_scene("z^3-1", standard_size(backend));
  const DeviceChoice device = is_card(backend) ? DeviceChoice::kNative : DeviceChoice::kCpu;
  Table table{"A whole moving frame of the window, without the swap: " + setting(backend), {"ms"}};
  if (const std::optional<WindowFrameTime> time = time_window_frame(scene, device)) {
    table.rows.push_back({"z^3-1, " + time->path, {1e3 * time->seconds}});
  }
  return table;
}

Table peak_memory() {
  const double megabytes = static_cast<double>(peak_memory_bytes()) / 0x1p20;
  return {"Memory", {"MB"}, {{"peak of this run, on the host", {megabytes}}}};
}

struct Part {
  std::string_view name;
  /// A table without rows does not apply to this back end.
  Table (*measure)(Backend&);
  bool is_for_gl = false;
};

constexpr std::array kParts{
    Part{"textbook", against_textbook},
    Part{"formulas", against_hand_written},
    Part{"window", window_frame},
    Part{"looks", looks},
    Part{"recolour", recolouring},
    Part{"heavy", heavy_frames},
    Part{"deep", deep_frames},
    Part{"first", first_deep_frames},
    Part{"growth", growth},
    Part{"threads", thread_scaling},
    Part{"measuring", measuring},
    Part{"planes", planes},
    Part{"copy", deep_plane},
    Part{"gl", gl_frames, true},
    Part{"gl-shares", gl_shares, true},
};

/// Null if it was not asked for, or is absent and was not demanded.
std::unique_ptr<Backend> open_if_wanted(DeviceChoice kind, DeviceChoice wanted) {
  if (wanted != kind && wanted != DeviceChoice::kAuto) {
    return nullptr;
  }
  try {
    if (kind == DeviceChoice::kGl) {
      return open_gl(wanted == kind);
    }
    return kind == DeviceChoice::kNative ? open_native() : open_cpu();
  } catch (const DeviceError&) {
    if (wanted == kind) {
      throw;
    }
    return nullptr;
  }
}

}  // namespace

std::string part_names() {
  std::string names;
  for (const Part& part : kParts) {
    names += (names.empty() ? "" : ", ") + std::string(part.name);
  }
  return names;
}

void run(DeviceChoice device, const std::optional<std::string>& only,
         const std::function<void(Table)>& deliver) {
  if (only && std::ranges::find(kParts, *only, &Part::name) == kParts.end()) {
    throw InputError("--only: the parts are " + part_names());
  }
  // One at a time, since a driver may open no window beside a context of EGL.
  for (const DeviceChoice kind : {DeviceChoice::kNative, DeviceChoice::kGl, DeviceChoice::kCpu}) {
    const std::unique_ptr<Backend> backend = open_if_wanted(kind, device);
    for (const Part& part : kParts) {
      if (!backend || (only && *only != part.name) ||
          part.is_for_gl != (kind == DeviceChoice::kGl)) {
        continue;
      }
      if (Table table = part.measure(*backend); !table.rows.empty()) {
        deliver(std::move(table));
      }
    }
  }
  deliver(peak_memory());
}

}  // namespace basins::bench
