#include "app/session/keyframe_list.h"

#include <algorithm>
#include <utility>

#include "app/io/folders.h"
#include "app/io/keyframe_file.h"

namespace basins {

KeyframeList::KeyframeList(std::filesystem::path path, Wake wake)
    : path_(std::move(path)), jobs_(std::move(wake)) {}

const std::vector<Document>* KeyframeList::documents() {
  if (!std::exchange(reading_has_begun_, true)) {
    jobs_.add([this](const std::stop_token& stop) { return read(stop); });
  }
  return documents_ ? &*documents_ : nullptr;
}

KeyframeList::Outcome KeyframeList::read(const std::stop_token& stop) const {
  std::vector<Document> documents;
  Notice notice = notice_of("The keyframes could not be restored", [&] {
    if (std::error_code ignored; std::filesystem::exists(path_, ignored)) {
      for (const Scene& scene : load_keyframes(path_)) {
        documents.push_back(Document::read(scene, stop));
      }
    }
    return "";
  });
  if (notice.is_error) {
    documents.clear();
    notice.text += "\nTheir file is kept as " + set_aside(path_).string();
  }
  return {std::move(documents), notice};
}

void KeyframeList::replace(std::vector<Document> documents) {
  std::vector<Scene> scenes(documents.size());
  std::ranges::transform(documents, scenes.begin(), &Document::scene);
  documents_ = std::move(documents);
  jobs_.add([this, scenes](const std::stop_token&) -> Outcome {
    return {.notice = notice_of("The keyframes will not come back at the next start", [&] {
              save_keyframes(path_, scenes);
              return "";
            })};
  });
}

std::vector<Notice> KeyframeList::update() {
  std::vector<Notice> failures;
  for (Outcome& outcome : jobs_.take()) {
    if (outcome.read) {
      documents_ = std::move(outcome.read);
    }
    if (outcome.notice.is_error) {
      failures.push_back(std::move(outcome.notice));
    }
  }
  return failures;
}

void KeyframeList::finish() {
  jobs_.cancel();
  jobs_.finish();
}

}  // namespace basins
