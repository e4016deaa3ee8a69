#include "render/canvas.h"

// After canvas.h, because GLAD must come before any other OpenGL header.
#include <cuda_gl_interop.h>

#include <utility>

#include "compute/cuda/check.h"

namespace basins {
namespace {

/// For calls whose failure is expected, or past helping. CUDA would else report it to the next
/// launch.
void forget_failure(cudaError_t status) {
  if (status != cudaSuccess) {
    cudaGetLastError();
  }
}

}  // namespace

Canvas::~Canvas() {
  if (surface_ != 0) {
    forget_failure(cudaDestroySurfaceObject(surface_));
  }
  if (resource_ != nullptr) {
    glFinish();
    forget_failure(cudaGraphicsUnregisterResource(resource_));
  }
}

// NOLINTNEXTLINE(readability-make-member-function-const): the texture changes
void Canvas::upload(const Region& region, std::span<const Rgba8> pixels) {
  glBindTexture(GL_TEXTURE_2D, texture());
  glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
  glTexSubImage2D(GL_TEXTURE_2D, 0, region.x, region.y, region.width, region.height, GL_RGBA,
                  GL_UNSIGNED_BYTE, pixels.data());
}

Canvas::Mapping::Mapping(Canvas& canvas, cudaStream_t stream) : canvas_(canvas), stream_(stream) {
  if (canvas.resource_ == nullptr) {
    // Not WriteDiscard: slices overwrite only a part.
    check_cuda(cudaGraphicsGLRegisterImage(&canvas.resource_, canvas.texture(), GL_TEXTURE_2D,
                                           cudaGraphicsRegisterFlagsSurfaceLoadStore),
               "sharing the window's texture");
  }
  check_cuda(cudaGraphicsMapResources(1, &canvas.resource_, stream),
             "mapping the window's texture");
}

Canvas::Mapping::~Mapping() {
  if (mapped_) {
    forget_failure(cudaGraphicsUnmapResources(1, &canvas_.resource_, stream_));
  }
}

void Canvas::Mapping::unmap() {
  mapped_ = false;
  check_cuda(cudaGraphicsUnmapResources(1, &canvas_.resource_, stream_),
             "unmapping the window's texture");
}

cudaSurfaceObject_t Canvas::Mapping::surface() {
  cudaArray_t array = nullptr;
  check_cuda(cudaGraphicsSubResourceGetMappedArray(&array, canvas_.resource_, 0, 0),
             "finding the window's texture");
  // The array may change at any mapping, though it seldom does.
  if (array != canvas_.array_) {
    if (canvas_.surface_ != 0) {
      check_cuda(cudaDestroySurfaceObject(std::exchange(canvas_.surface_, 0)), "freeing a surface");
    }
    cudaResourceDesc description{};
    description.resType = cudaResourceTypeArray;
    description.res.array.array = array;
    check_cuda(cudaCreateSurfaceObject(&canvas_.surface_, &description), "making a surface");
    canvas_.array_ = array;
  }
  return canvas_.surface_;
}

std::optional<int> cuda_device_of_gl() {
  if (gl_string(GL_VENDOR).find("NVIDIA") == std::string_view::npos) {
    return std::nullopt;
  }
  unsigned count = 0;
  int device = 0;
  const cudaError_t status = cudaGLGetDevices(&count, &device, 1, cudaGLDeviceListAll);
  forget_failure(status);
  return status == cudaSuccess && count > 0 ? std::optional(device) : std::nullopt;
}

void start_interop(int device, cudaStream_t stream) {
  check_cuda(cudaSetDevice(device), "choosing the window's card");
  Canvas trial({1, 1});
  Canvas::Mapping(trial, stream).unmap();
}

}  // namespace basins
