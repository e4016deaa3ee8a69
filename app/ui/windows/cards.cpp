#include "app/ui/windows/cards.h"

#include <algorithm>
#include <utility>

#include "app/ui/toolkit/theme.h"
#include "compute/scenes/colour/srgb.h"

namespace basins {

bool Cards::draw(const std::string& key, const Scene& scene, ImVec2 size, bool is_chosen) {
  for (Thumbnail& thumbnail : thumbnails_.take()) {
    if (const auto wanted = pictures_.find(thumbnail.key);
        thumbnail.image && wanted != pictures_.end()) {
      const Image image = opaque(std::move(*thumbnail.image));
      wanted->second = std::make_unique<Canvas>(image.size);
      wanted->second->upload({0, 0, image.size.width, image.size.height}, image.pixels);
    }
  }
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const bool is_clicked = ImGui::InvisibleButton("card", size);
  if (!ImGui::IsItemVisible()) {
    return is_clicked;
  }
  const auto [picture, is_new] = pictures_.try_emplace(key);
  if (is_new) {
    thumbnails_.request(key, scene);
  }
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 end{corner.x + size.x, corner.y + size.y};
  const float rounding = ImGui::GetStyle().FrameRounding;
  list.AddRectFilled(corner, end, ImGui::GetColorU32(ImGuiCol_FrameBg), rounding);
  if (picture->second) {
    const float half =
        std::min(size.x / size.y * kThumbnailSize.height / kThumbnailSize.width, 1.0F) / 2;
    list.AddImageRounded(picture->second->texture(), corner, end, {0.5F - half, 0},
                         {0.5F + half, 1}, IM_COL32_WHITE, rounding);
  }
  if (is_chosen || ImGui::IsItemHovered()) {
    list.AddRect(corner, end, is_chosen ? theme::kAccent : theme::kText, rounding, 0,
                 theme::scaled(2));
  }
  return is_clicked;
}

}  // namespace basins
