#include "app/session/diving.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

namespace basins {
namespace {

Scene scene_from(const Session& session, Pane pane, const View& start) {
  Scene scene = session.scene_in(pane);
  scene.view = start;
  return scene;
}

/// Colours do not call a dive off. The roots' may change by themselves, once a formula is solved.
Scene without_colours(Scene scene) {
  scene.root_colours.clear();
  scene.colouring = {};
  return scene;
}

}  // namespace

Diving::Diving(const Wake& wake)
    : job_([](const Search& search, const std::stop_token& stop) { return search(stop); }, wake) {}

int Diving::dive(const Session& session, const DiveFrom& from, int digits) {
  constexpr int kFurtherDigits = 30;
  constexpr double kPixelsAround = 16;
  const Viewport shown = session.shown(from.pane);
  const View flat = shown.view.flat();
  const double depth = -flat.width.log10_abs();
  if (digits < depth + 1) {
    digits = std::min(static_cast<int>(std::round(depth)) + kFurtherDigits, kMaxDiveDigits);
  }
  const Decimal around = flat.width * Decimal(kPixelsAround / shown.size.width);
  begin_dive(session, from.pane, flat.moved_to(shown.point_at(from.place), around),
             width_after_dive(digits));
  return digits;
}

void Diving::find_boundary(const Session& session) {
  const View view = session.scene_in(session.dynamical_pane()).view.flat();
  begin_dive(session, session.dynamical_pane(), view, view.width);
}

void Diving::find_copy(const Session& session, const FindCopy& find) {
  const Viewport shown = session.shown(Pane::kFirst);
  begin(session,
        [scene = scene_from(session, Pane::kFirst, shown.view), near = shown.point_at(find.place),
         flies = find.flies](const std::stop_token& stop) {
          const FoundCopy copy = basins::find_copy(scene, near, stop);
          return Actions{action::ShowCopy{copy.centre, copy.frame, flies},
                         Notice{"Found " + copy.description() + "."}};
        });
}

void Diving::begin_dive(const Session& session, Pane pane, const View& start,
                        const Decimal& width) {
  begin(session, [=, this, scene = scene_from(session, pane, start)](const std::stop_token& stop) {
    return Actions{action::JumpTo{diver_.dive(scene, width, stop), pane}};
  });
}

void Diving::begin(const Session& session, Search search) {
  job_.cancel();
  looks_ahead_ = false;
  dives_from_ = without_colours(session.scene());
  job_.request(std::move(search));
}

void Diving::update(const Session& session, Actions& actions) {
  if ((dives_from_ && *dives_from_ != without_colours(session.scene())) ||
      (looks_ahead_ && !session.on_autopilot())) {
    job_.cancel();
    dives_from_.reset();
    looks_ahead_ = false;
  }
  auto result = job_.take();
  if (session.on_autopilot() && (dives_from_ || (result && !result->output))) {
    actions.emplace_back(action::ToggleAutopilot{});
  } else if (session.on_autopilot() && !session.flies_to_copy() && !looks_ahead_) {
    look_ahead(session);
  }
  if (!result) {
    return;
  }
  dives_from_.reset();
  looks_ahead_ = false;
  if (result->output) {
    std::ranges::move(*result->output, std::back_inserter(actions));
  } else {
    actions.emplace_back(Notice{result->error.what(), true});
  }
}

/// Each goal is sought within the last one while that is still smaller than a pixel, so the course
/// has no kinks.
void Diving::look_ahead(const Session& session) {
  constexpr double kLeadDigits = 4;
  constexpr int kDigitsAtATime = 8;
  const Pane pane = session.autopilot_pane();
  const View view = session.scene_in(pane).view;
  const std::optional<View>& goal = session.autopilot_goal();
  const Decimal narrowest = Decimal::power_of_ten(kMinWidthExponent);
  if (goal && (goal->width == narrowest ||
               view.width.log10_abs() - goal->width.log10_abs() > kLeadDigits)) {
    return;
  }
  const View start = goal.value_or(view.moved_to(view.center, view.width * Decimal(0.25)));
  const Decimal width = std::max(start.width * Decimal::power_of_ten(-kDigitsAtATime), narrowest);
  job_.request([=, this, scene = scene_from(session, pane, start)](const std::stop_token& stop) {
    return Actions{action::Steer{diver_.dive(scene, width, stop)}};
  });
  looks_ahead_ = true;
}

}  // namespace basins
