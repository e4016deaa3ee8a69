#include "compute/backends/cuda/tape_kernels.h"

#include <algorithm>
#include <chrono>
#include <map>
#include <mutex>

#include "compute/backends/cuda/nvrtc.h"

namespace basins {
namespace {

using Cubin = std::shared_future<std::vector<char>>;

/// The window may have several back ends on one card. What any of them holds is not compiled again.
std::shared_ptr<const Cubin> image_of(const std::string& source, int architecture) {
  static std::mutex mutex;
  static std::map<std::pair<int, std::string>, std::weak_ptr<const Cubin>> held;
  const std::scoped_lock lock(mutex);
  std::erase_if(held, [](const auto& entry) { return entry.second.expired(); });
  std::weak_ptr<const Cubin>& known = held[{architecture, source}];
  std::shared_ptr<const Cubin> image = known.lock();
  if (!image) {
    known = image = std::make_shared<const Cubin>(
        std::async(std::launch::async, compile_for_card, source, architecture));
  }
  return image;
}

}  // namespace

bool TapeKernels::Entry::compiled() const {
  return image->wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

bool TapeKernels::ready(const Code& code, KernelKind kind) {
  return find_or_start(code, kind).compiled();
}

const void* TapeKernels::kernel(const Code& code, KernelKind kind) {
  Entry& entry = find_or_start(code, kind);
  if (entry.kernel == nullptr) {
    cudaLibrary_t library = nullptr;
    check_cuda(cudaLibraryLoadData(&library, entry.image->get().data(), nullptr, nullptr, 0,
                                   nullptr, nullptr, 0),
               "loading a compiled formula");
    entry.library.reset(library);
    check_cuda(cudaLibraryGetKernel(&entry.kernel, library, kTapeKernelName),
               "finding a compiled formula");
  }
  return entry.kernel;
}

void TapeKernels::substitute(const Code& code, const std::string& body) {
  start(code, {.automatic = true}, body);
}

TapeKernels::Entry& TapeKernels::find_or_start(const Code& code, KernelKind kind) {
  const auto found = std::ranges::find_if(entries_, [&](const Entry& entry) {
    return entry.kind == kind && (entry.code == code || *entry.code == *code);
  });
  if (found == entries_.end()) {
    return start(code, kind, body_source(*code));
  }
  entries_.splice(entries_.begin(), entries_, found);
  return entries_.front();
}

TapeKernels::Entry& TapeKernels::start(const Code& code, KernelKind kind, const std::string& body) {
  constexpr std::size_t kMostEntries = 128;
  // To drop one that is still compiling would wait for it.
  while (entries_.size() >= kMostEntries && entries_.back().compiled()) {
    entries_.pop_back();
  }
  ++compilations_;
  return entries_.emplace_front(
      Entry{code, kind, image_of(kernel_source(body, kind), architecture_)});
}

}  // namespace basins
