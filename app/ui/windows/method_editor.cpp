#include "app/ui/windows/method_editor.h"

#include <imgui.h>
#include <imgui_stdlib.h>

#include <filesystem>
#include <utility>

#include "app/ui/toolkit/keyboard.h"
#include "app/ui/toolkit/theme.h"
#include "app/ui/toolkit/widgets.h"

namespace basins {

MethodEditor::MethodEditor(const Wake& wake)
    : files_(
          [](const FileTask& task, const std::stop_token&) {
            if (task.text_to_save) {
              save_method(task.path, *task.text_to_save);
              return MethodFile();
            }
            return naming_source(task.path, [&] { return load_method(task.path); });
          },
          wake) {}

void MethodEditor::draw(const Session& session, Actions& actions, const std::string& figures) {
  constexpr float kWidth = 560;
  constexpr float kLines = 11;
  follow(session.document());
  const float margin = theme::scaled(theme::kMargin);
  ImGui::SetNextWindowPos({theme::scaled(theme::kPanelWidth) + 2 * margin, margin},
                          ImGuiCond_Appearing);
  ImGui::SetNextWindowSize({theme::scaled(kWidth), 0});
  if (ImGui::Begin("Method", &open_, ImGuiWindowFlags_NoCollapse | ImGuiWindowFlags_NoResize)) {
    // While the field is active it holds a copy of the text, so a new method needs a new field.
    ImGui::PushID(name_.c_str());
    resolve_dead_keys("##text", !cursor_is_in_comment());
    if (ImGui::InputTextMultiline("##text", &text_, {-1, kLines * ImGui::GetTextLineHeight()})) {
      apply_text(actions, true);
    }
    ImGui::PopID();
    {
      const FontSize small(theme::kSmallFontSize);
      paragraph(error_.empty() ? figures : error_, error_.empty() ? theme::kText : theme::kError);
      for (const std::string& note : shown_->notes) {
        paragraph(note, theme::kWarning);
      }
      paragraph(
          "Use z, f(y), f'(y) up to f^(6)(y), f[a,b], if(a < b, p, q) and the degree n. Write "
          "\"G(t) = 1 + 2t\" for a function, \"param b = 1\" for "
          "a parameter, and \"keep p = z + 0.001\" with \"next p = z\" for a memory.",
          theme::kQuietText);
    }
    draw_file_row(actions);
  }
  ImGui::End();
}

/// The chooser, an undo or a dropped file may have changed the method.
void MethodEditor::follow(const Document& document) {
  if (document.method == shown_) {
    return;
  }
  shown_ = document.method;
  text_ = shown_->text;
  error_.clear();
  const bool built_in = document.scene.method_text.empty();
  const std::string name = (built_in ? "my-" : "") + document.scene.method;
  if (name != name_) {
    name_ = name;
    path_ = usual_method_path(name_).string();
  }
}

void MethodEditor::apply_text(Actions& actions, bool typed) {
  try {
    shown_ = read_method(text_);
    error_.clear();
    actions.emplace_back(action::SetMethod{.name = name_, .method = shown_, .typed = typed});
  } catch (const InputError& error) {
    error_ = error.what();
  }
}

void MethodEditor::draw_file_row(Actions& actions) {
  const float button_width = theme::scaled(76);
  ImGui::SetNextItemWidth(-2 * (button_width + ImGui::GetStyle().ItemSpacing.x));
  text_field("##path", "", path_);
  tooltip("The method's file. You can also drop a .method file on the window.");
  ImGui::SameLine();
  if (button("Open", "Read the method from this file", true, button_width)) {
    files_.request({path_});
  }
  ImGui::SameLine();
  // A method from another day may have the name that is offered.
  std::error_code ignored;
  const bool replaces = path_ != own_path_ && std::filesystem::exists(path_, ignored);
  if (button(replaces ? "Replace###save" : "Save###save",
             replaces ? "This file exists. Write the text in place of what it holds"
                      : "Write the text to this file",
             true, button_width)) {
    files_.request({path_, text_});
  }

  if (auto result = files_.take()) {
    own_path_ = result->output ? result->input.path : own_path_;
    if (!result->output) {
      file_news_ = result->error.what();
    } else if (result->input.text_to_save) {
      file_news_ = "Saved " + result->input.path;
    } else {
      file_news_ = "Opened " + result->input.path;
      name_ = std::move(result->output->name);
      text_ = std::move(result->output->text);
      apply_text(actions, false);
    }
  }
  if (!file_news_.empty()) {
    const FontSize small(theme::kSmallFontSize);
    paragraph(file_news_, theme::kAccent);
  }
}

}  // namespace basins
