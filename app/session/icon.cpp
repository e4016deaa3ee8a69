#include "app/session/icon.h"

#include "assets/embedded.h"
#include "compute/backend/whole_frame.h"
#include "compute/device/device.h"
#include "compute/plan/planner.h"
#include "compute/scene/scene_text.h"

namespace basins {

Image paint_icon() {
  Scene scene = scene_from_text(embedded_file("assets/icon.toml"));
  scene.size = {64, 64};
  return paint_frame(*open_cpu(), Planner().plan(scene)).image;
}

}  // namespace basins
