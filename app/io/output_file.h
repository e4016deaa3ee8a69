#pragma once

#include <filesystem>
#include <string_view>

namespace basins {

/// A file that appears whole or not at all. It is written under a hidden name beside its place,
/// and removed unless it is committed. Failures throw std::runtime_error with the cause: InputError
/// where the path is at fault.
class OutputFile {
 public:
  explicit OutputFile(const std::filesystem::path& path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  /// Fails as the constructor would, so that a bad path shows before slow work and not after it.
  static void check_writable(const std::filesystem::path& path) { const OutputFile trial(path); }

  /// For another program to write to.
  [[nodiscard]] int descriptor() const { return descriptor_; }
  void write(std::string_view bytes);

  /// Replaces any file at the path.
  void commit();
  /// Replaces nothing: if the name is taken, "a.png" becomes "a-2.png", and so on.
  std::filesystem::path commit_as_new();

 private:
  [[noreturn]] void fail(int error) const;
  void flush_to_disk() const;

  std::filesystem::path path_;
  /// The path with symbolic links followed, so that a link stays a link.
  std::filesystem::path target_;
  std::filesystem::path temporary_;
  int descriptor_ = -1;
};

/// A whole OutputFile in one call.
void save_text(const std::filesystem::path& path, std::string_view text);

/// Ends the process at once, from any thread, and leaves no unfinished OutputFile behind.
[[noreturn]] void discard_output_and_exit(int status);

}  // namespace basins
