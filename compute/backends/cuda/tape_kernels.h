#pragma once

#include <cstddef>
#include <future>
#include <list>
#include <memory>
#include <string>
#include <vector>

#include "compute/backends/cuda/resources.h"
#include "compute/backends/cuda/tape_source.h"

namespace basins {

/// The kernels of the tapes that were used last. Each is compiled once, on a thread of its own.
class TapeKernels {
 public:
  using Code = std::shared_ptr<const IterationCode>;

  explicit TapeKernels(int architecture) : architecture_(architecture) {}

  /// Starts compiling if need be, and does not wait.
  bool ready(const Code& code, KernelKind kind);
  /// Waits. Throws DeviceError.
  const void* kernel(const Code& code, KernelKind kind);

  /// Makes this source of a Body stand for the code in float under the automatic rule, to compare
  /// it with ours.
  void substitute(const Code& code, const std::string& body);

  [[nodiscard]] std::size_t compilations() const { return compilations_; }

 private:
  struct Entry {
    Code code;
    KernelKind kind;
    std::shared_ptr<const std::shared_future<std::vector<char>>> image;
    std::unique_ptr<CUlib_st, CudaRelease<cudaLibraryUnload>> library;
    cudaKernel_t kernel = nullptr;

    [[nodiscard]] bool compiled() const;
  };

  Entry& find_or_start(const Code& code, KernelKind kind);
  Entry& start(const Code& code, KernelKind kind, const std::string& body);

  int architecture_;
  std::size_t compilations_ = 0;
  /// The latest in use comes first.
  std::list<Entry> entries_;
};

}  // namespace basins
