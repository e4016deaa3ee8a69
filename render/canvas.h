#pragma once

#include <cuda_runtime_api.h>

#include <optional>
#include <span>

#include "compute/base/image.h"
#include "render/gl_objects.h"

namespace basins {

/// A texture and its CUDA registration. Row 0 is the top of the picture.
class Canvas {
 public:
  explicit Canvas(Size size) : size_(size), texture_(make_texture(size)) {}
  Canvas(const Canvas&) = delete;
  Canvas& operator=(const Canvas&) = delete;
  ~Canvas();

  [[nodiscard]] Size size() const { return size_; }
  [[nodiscard]] GLuint texture() const { return texture_.get(); }

  /// `pixels` holds the region alone, row by row.
  void upload(const Region& region, std::span<const Rgba8> pixels);

  /// Lends the texture to CUDA. OpenGL must leave it alone meanwhile. Throws DeviceError.
  class Mapping {
   public:
    Mapping(Canvas& canvas, cudaStream_t stream);
    Mapping(const Mapping&) = delete;
    Mapping& operator=(const Mapping&) = delete;
    ~Mapping();

    [[nodiscard]] cudaSurfaceObject_t surface();
    /// Like the destructor, but tells of a failure.
    void unmap();

   private:
    Canvas& canvas_;
    cudaStream_t stream_;
    bool mapped_ = true;
  };

 private:
  Size size_;
  GlName texture_;
  /// Registered at the first mapping, so that the other paths never call CUDA.
  cudaGraphicsResource_t resource_ = nullptr;
  cudaArray_t array_ = nullptr;
  cudaSurfaceObject_t surface_ = 0;
};

/// The CUDA device that runs the current OpenGL context, if any does.
std::optional<int> cuda_device_of_gl();

/// Readies this thread for mappings on the device, and tries one. Throws DeviceError.
void start_interop(int device, cudaStream_t stream);

}  // namespace basins
