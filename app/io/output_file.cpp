#include "app/io/output_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <set>
#include <system_error>

#include "compute/base/errors.h"
#include "compute/base/formatted.h"

namespace basins {
namespace {

namespace fs = std::filesystem;

/// The temporary files of the whole process, which an interruption must remove.
struct Unfinished {
  std::mutex mutex;
  std::set<fs::path> paths;
  unsigned long count = 0;
};

Unfinished& unfinished() {
  // Never destroyed, since a signal may come while the process is ending.
  static auto* const kFiles = new Unfinished;
  return *kFiles;
}

/// Returns 0 or the error's number.
int rename_without_replacing(const fs::path& from, const fs::path& to) {
  if (renameat2(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), RENAME_NOREPLACE) == 0) {
    return 0;
  }
  if (errno != EINVAL && errno != ENOSYS) {
    return errno;
  }
  // Network file systems lack that call. A link fails in the same way where the name is taken.
  return link(from.c_str(), to.c_str()) == 0 ? 0 : errno;
}

}  // namespace

OutputFile::OutputFile(const fs::path& path) : path_(path) {
  std::error_code error;
  target_ = fs::weakly_canonical(path, error);
  if (error) {
    fail(error.value());
  }
  const fs::file_status existing = fs::status(target_, error);
  if (fs::exists(existing) && !fs::is_regular_file(existing)) {
    throw InputError(formatted("cannot write {}: it is a folder or a device", path.string()));
  }

  Unfinished& files = unfinished();
  const std::scoped_lock lock(files.mutex);
  constexpr mode_t kReadAndWriteForAll = 0666;
  while (descriptor_ < 0) {
    temporary_ = target_.parent_path() / formatted(".basins-{}-{}.tmp", getpid(), ++files.count);
    descriptor_ =
        open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, kReadAndWriteForAll);
    if (descriptor_ < 0 && errno != EEXIST) {
      fail(errno);
    }
  }
  files.paths.insert(temporary_);
  if (fs::exists(existing)) {
    fchmod(descriptor_, static_cast<mode_t>(existing.permissions()));
  }
}

OutputFile::~OutputFile() {
  close(descriptor_);
  Unfinished& files = unfinished();
  const std::scoped_lock lock(files.mutex);
  unlink(temporary_.c_str());
  files.paths.erase(temporary_);
}

void OutputFile::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written >= 0) {
      bytes.remove_prefix(written);
    } else if (errno != EINTR) {
      fail(errno);
    }
  }
}

void OutputFile::commit() {
  flush_to_disk();
  if (rename(temporary_.c_str(), target_.c_str()) != 0) {
    fail(errno);
  }
}

fs::path OutputFile::commit_as_new() {
  flush_to_disk();
  fs::path path = path_;
  for (int number = 2;; ++number) {
    const int error = rename_without_replacing(temporary_, path);
    if (error == 0) {
      return path;
    }
    if (error != EEXIST) {
      fail(error);
    }
    path.replace_filename(
        formatted("{}-{}{}", path_.stem().string(), number, path_.extension().string()));
  }
}

void OutputFile::flush_to_disk() const {
  // Else a power cut could keep the rename and lose the contents.
  if (fdatasync(descriptor_) != 0 && errno != EINVAL) {
    fail(errno);
  }
}

void OutputFile::fail(int error) const {
  const std::string cause =
      error == ENOENT ? "its folder does not exist" : std::generic_category().message(error);
  const std::string message = formatted("cannot write {}: {}", path_.string(), cause);
  if (error == ENOENT || error == ENOTDIR || error == ENAMETOOLONG) {
    throw InputError(message);
  }
  throw std::runtime_error(message);
}

void save_text(const fs::path& path, std::string_view text) {
  OutputFile file(path);
  file.write(text);
  file.commit();
}

void discard_output_and_exit(int status) {
  Unfinished& files = unfinished();
  const std::scoped_lock lock(files.mutex);
  for (const fs::path& path : files.paths) {
    unlink(path.c_str());
  }
  std::_Exit(status);
}

}  // namespace basins
