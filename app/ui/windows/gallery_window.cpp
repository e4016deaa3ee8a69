#include "app/ui/windows/gallery_window.h"

#include <imgui.h>

#include <utility>

#include "app/session/framing.h"
#include "app/ui/toolkit/docks.h"
#include "app/ui/toolkit/theme.h"
#include "app/ui/toolkit/widgets.h"
#include "base/formatted.h"
#include "compute/scenes/scene/gallery.h"
#include "compute/scenes/scene/scene_text.h"

namespace basins {
namespace {

constexpr int kColumnsOfGallery = 2;

void open_scene(const std::string& key, const Scene& scene, Files& files) {
  files.open({.path = key, .text = scene_to_text(without_caption(scene))});
}

}  // namespace

bool GalleryWindow::draw(const Session& session, Files& files, double covered_share) {
  for (const GalleryGroup group : {GalleryGroup::kArt, GalleryGroup::kLessons}) {
    if (Group& scenes = groups_.at(static_cast<std::size_t>(group)); scenes.empty()) {
      for (const std::string_view name : gallery_names(group)) {
        scenes.emplace_back(name, gallery_scene(name));
      }
    }
  }
  const ToolWindow window("gallery", "Gallery", ToolWindow::Dock::kLeft);
  if (window.appears()) {
    files.reload_bookmarks();
  }
  if (ImGui::BeginTabBar("groups")) {
    for (const auto& [title, group] :
         {std::pair{"Art", &groups_.front()}, {"Lessons", &groups_.back()}}) {
      if (ImGui::BeginTabItem(title)) {
        draw_group(*group, files, covered_share);
        ImGui::EndTabItem();
      }
    }
    if (ImGui::BeginTabItem("Bookmarks")) {
      draw_bookmarks(session, files);
      ImGui::EndTabItem();
    }
    ImGui::EndTabBar();
  }
  return !window.was_closed();
}

void GalleryWindow::draw_group(const Group& group, Files& files, double covered_share) {
  if (!ImGui::BeginTable("built in", kColumnsOfGallery, ImGuiTableFlags_SizingStretchSame)) {
    return;
  }
  for (const auto& [name, scene] : group) {
    ImGui::TableNextColumn();
    if (draw_card(name, scene)) {
      Scene beside = scene;
      beside.view = widened_under_panel(scene.view, scene.is_split() ? 0 : covered_share);
      open_scene(name, beside, files);
    }
  }
  ImGui::EndTable();
}

void GalleryWindow::draw_bookmarks(const Session& session, Files& files) {
  const float button_width = theme::scaled(110);
  ImGui::SetNextItemWidth(-button_width - ImGui::GetStyle().ItemSpacing.x);
  const bool entered =
      text_field("##title", "a name, if you like", title_, ImGuiInputTextFlags_EnterReturnsTrue);
  ImGui::SameLine();
  if (button("Add this view", "Keep the scene in this list (B)", true, button_width) || entered) {
    files.add_bookmark(session.scene(), std::exchange(title_, {}));
  }
  for (const std::string& error : files.bookmarks().errors) {
    paragraph(error, theme::kError);
  }
  if (!ImGui::BeginTable("bookmarks", kColumnsOfGallery, ImGuiTableFlags_SizingStretchSame)) {
    return;
  }
  for (const auto& [path, scene] : files.bookmarks().bookmarks) {
    ImGui::TableNextColumn();
    if (draw_card(path, scene)) {
      open_scene(path, scene, files);
    }
    ImGui::PushID(path.c_str());
    if (ImGui::SmallButton("Remove")) {
      files.remove_bookmark(path);
    }
    tooltip("Move this bookmark's file to the folder 'removed' beside it");
    ImGui::PopID();
  }
  ImGui::EndTable();
}

bool GalleryWindow::draw_card(const std::string& key, const Scene& scene) {
  const float width = ImGui::GetContentRegionAvail().x;
  ImGui::PushID(key.c_str());
  const bool is_clicked = cards_.draw(
      key, scene, {width, width * kThumbnailSize.height / kThumbnailSize.width}, key == chosen_);
  ImGui::PopID();
  tooltip(formatted("{}\n{}", scene.caption.description, typeset(shortened(scene.formula, 200))));
  const FontSize small(theme::kSmallFontSize);
  paragraph(shortened(scene.caption.title, 80), theme::kText);
  chosen_ = is_clicked ? key : chosen_;
  return is_clicked;
}

}  // namespace basins
