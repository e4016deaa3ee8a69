#include "app/session/keyframe_list.h"

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <utility>

#include "app/io/film_file.h"
#include "base/formatted.h"
#include "platform/folders.h"

namespace basins {
namespace {

/// A document has values for the parameters that its stored scene leaves out.
bool is_stored_as(const Document& document, Scene stored) {
  stored.parameters.insert(document.scene.parameters.begin(), document.scene.parameters.end());
  return stored == document.scene;
}

/// For a list of scenes or of documents. `keyframe` is the edit's, as an element of it.
template <typename Item, typename SceneOf>
void make_edit(const KeyframeEdit& edit, const Item& keyframe, std::vector<Item>& list,
               SceneOf scene_of) {
  const auto place = static_cast<std::ptrdiff_t>(std::min(edit.place, list.size()));
  std::optional<std::ptrdiff_t> found;
  for (std::ptrdiff_t index = 0; index < std::ssize(list); ++index) {
    if (is_stored_as(edit.keyframe, std::invoke(scene_of, list[index])) &&
        (!found || std::abs(index - place) < std::abs(*found - place))) {
      found = index;
    }
  }
  switch (edit.kind) {
    case KeyframeEdit::Kind::kAppend:
      list.push_back(keyframe);
      break;
    case KeyframeEdit::Kind::kInsert:
      list.insert(list.begin() + place, keyframe);
      break;
    case KeyframeEdit::Kind::kRemove:
      if (found) {
        list.erase(list.begin() + *found);
      }
      break;
    case KeyframeEdit::Kind::kMoveEarlier:
      if (found && *found > 0) {
        std::swap(list[*found - 1], list[*found]);
      }
      break;
  }
}

Notice kept_aside(const std::filesystem::path& path, const InputError& error) {
  return {formatted("The keyframes could not be restored: {}\nTheir file is kept as {}",
                    error.what(), set_aside(path).string()),
          true};
}

}  // namespace

KeyframeList::KeyframeList(std::filesystem::path path, Wake wake)
    : path_(std::move(path)), jobs_(std::move(wake)) {}

void KeyframeList::refresh() {
  add_job(std::nullopt);
}

void KeyframeList::apply(KeyframeEdit edit) {
  if (documents_) {
    make_edit(edit, edit.keyframe, *documents_, &Document::scene);
    ++revision_;
  }
  add_job(std::move(edit));
}

void KeyframeList::add_job(std::optional<KeyframeEdit> edit) {
  ++jobs_under_way_;
  jobs_.add([this, edit = std::move(edit)](const std::stop_token& stop) {
    if (edit) {
      unsaved_.push_back(*edit);
      known_.push_back(edit->keyframe);
    }
    return synchronise(stop);
  });
}

/// An edit that cannot be saved is tried again with the next one.
std::vector<Scene> KeyframeList::merge_with_file(std::vector<Notice>& notices) {
  const FolderLock lock(path_.parent_path());
  std::vector<Scene> scenes;
  try {
    if (std::error_code ignored; std::filesystem::exists(path_, ignored)) {
      scenes = load_film_file(path_).scenes;
    }
  } catch (const InputError& error) {
    notices.push_back(kept_aside(path_, error));
  }
  for (const KeyframeEdit& edit : unsaved_) {
    make_edit(edit, edit.keyframe.scene, scenes, std::identity());
  }
  if (!unsaved_.empty()) {
    notices.push_back(notice_of("The keyframes will not come back at the next start", [&] {
      save_film_file(path_, {scenes});
      unsaved_.clear();
      return "";
    }));
  }
  return scenes;
}

KeyframeList::Outcome KeyframeList::synchronise(const std::stop_token& stop) {
  Outcome outcome;
  const Notice notice = notice_of("The keyframes could not be read", [&] {
    std::vector<Document> documents;
    try {
      for (const Scene& scene : merge_with_file(outcome.notices)) {
        const auto known = std::ranges::find(known_, scene, &Document::scene);
        documents.push_back(known != known_.end() ? *known : Document::read(scene, stop));
      }
    } catch (const InputError& error) {
      outcome.notices.push_back(kept_aside(path_, error));
      documents.clear();
    }
    outcome.documents = known_ = std::move(documents);
    return "";
  });
  outcome.notices.push_back(notice);
  return outcome;
}

std::vector<Notice> KeyframeList::update() {
  std::vector<Notice> failures;
  for (Outcome& outcome : jobs_.take()) {
    // An earlier list lacks the edits that are still under way.
    if (--jobs_under_way_ == 0 && outcome.documents &&
        !(documents_ && std::ranges::equal(*documents_, *outcome.documents, {}, &Document::scene,
                                           &Document::scene))) {
      documents_ = std::move(outcome.documents);
      ++revision_;
    }
    std::ranges::copy_if(outcome.notices, std::back_inserter(failures), &Notice::is_error);
  }
  return failures;
}

}  // namespace basins
