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

/// For a list of scenes or of documents. `keyframe` is what the edit puts into it.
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
    case KeyframeEdit::Kind::kReplace:
      if (found) {
        list[*found] = keyframe;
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
  add_job([](const std::stop_token&) { return Notice(); });
}

void KeyframeList::apply(KeyframeEdit edit) {
  if (documents_) {
    make_edit(edit, edit.replacement.value_or(edit.keyframe), *documents_, &Document::scene);
    ++revision_;
  }
  add_job([this, edit = std::move(edit)](const std::stop_token&) {
    unsaved_.push_back(edit);
    known_.push_back(edit.replacement.value_or(edit.keyframe));
    return Notice();
  });
}

void KeyframeList::set_format(const FilmFormat& format) {
  format_ = format;
  ++revision_;
  add_job([this, format](const std::stop_token&) {
    unsaved_format_ = format;
    return Notice();
  });
}

void KeyframeList::open(const std::filesystem::path& path) {
  add_job([this, path](const std::stop_token& stop) {
    return notice_of("The film was not opened", [&] { return replace_by(path, stop); });
  });
}

std::string KeyframeList::replace_by(const std::filesystem::path& path,
                                     const std::stop_token& stop) {
  const FilmFile opened = naming_source(path.string(), [&] {
    FilmFile film = load_film_file(path);
    for (const Scene& scene : film.scenes) {
      known_.push_back(Document::read(scene, stop));
    }
    return film;
  });
  std::vector<Notice> ignored;
  std::string text = "Opened " + path.filename().string();
  if (const FilmFile in_hand = merge_with_file(ignored);
      !in_hand.scenes.empty() && in_hand != opened) {
    std::filesystem::path kept = path_.parent_path() / "films" / name_from_clock(kFilmExtension);
    while (std::filesystem::exists(kept)) {
      kept.replace_filename(formatted("{}+{}", kept.stem().string(), kFilmExtension));
    }
    save_film_file(kept, in_hand);
    text += "; the film before it is kept as " + kept.string();
  }
  const FolderLock lock(path_.parent_path());
  save_film_file(path_, opened);
  last_named_ = path;
  return text;
}

void KeyframeList::save_as(const std::filesystem::path& path) {
  add_job([this, path](const std::stop_token&) {
    return notice_of("The film was not saved", [&] {
      std::vector<Notice> ignored;
      save_film_file(path, merge_with_file(ignored));
      last_named_ = path;
      return "Saved " + path.string();
    });
  });
}

void KeyframeList::add_job(std::function<Notice(const std::stop_token&)> change) {
  ++jobs_under_way_;
  jobs_.add([this, change = std::move(change)](const std::stop_token& stop) {
    const Notice notice = change(stop);
    Outcome outcome = synchronise(stop);
    outcome.notices.push_back(notice);
    outcome.named_path = last_named_;
    return outcome;
  });
}

/// An edit that cannot be saved is tried again with the next one.
FilmFile KeyframeList::merge_with_file(std::vector<Notice>& notices) {
  const FolderLock lock(path_.parent_path());
  FilmFile film;
  try {
    if (std::error_code ignored; std::filesystem::exists(path_, ignored)) {
      film = load_film_file(path_);
    }
  } catch (const InputError& error) {
    notices.push_back(kept_aside(path_, error));
  }
  for (const KeyframeEdit& edit : unsaved_) {
    make_edit(edit, edit.replacement.value_or(edit.keyframe).scene, film.scenes, std::identity());
  }
  film.format = unsaved_format_.value_or(film.format);
  if (!unsaved_.empty() || unsaved_format_) {
    notices.push_back(notice_of("The keyframes will not come back at the next start", [&] {
      save_film_file(path_, film);
      unsaved_.clear();
      unsaved_format_.reset();
      return "";
    }));
  }
  return film;
}

KeyframeList::Outcome KeyframeList::synchronise(const std::stop_token& stop) {
  Outcome outcome;
  const Notice notice = notice_of("The keyframes could not be read", [&] {
    std::vector<Document> documents;
    try {
      const FilmFile film = merge_with_file(outcome.notices);
      outcome.format = film.format;
      for (const Scene& scene : film.scenes) {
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
  std::vector<Notice> notices;
  for (Outcome& outcome : jobs_.take()) {
    named_path_ = outcome.named_path;
    // An earlier list lacks the edits that are still under way.
    if (--jobs_under_way_ == 0 && outcome.documents &&
        !(documents_ &&
          std::ranges::equal(*documents_, *outcome.documents, {}, &Document::scene,
                             &Document::scene) &&
          format_ == outcome.format)) {
      format_ = outcome.format;
      documents_ = std::move(outcome.documents);
      ++revision_;
    }
    std::ranges::copy_if(outcome.notices, std::back_inserter(notices),
                         [](const Notice& notice) { return !notice.text.empty(); });
  }
  return notices;
}

}  // namespace basins
