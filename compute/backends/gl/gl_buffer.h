#pragma once

#include <cstddef>
#include <span>

#include "compute/backends/gl/gl_objects.h"

namespace basins {

/// Memory on the card that grows as needed. Calls work in any context that shares it.
class GlBuffer {
 public:
  /// A buffer that is bound must not be empty, and one of uniforms must hold them all.
  static constexpr std::size_t kLeastBytes = 4096;

  /// `usage` is OpenGL's hint of where to keep it.
  explicit GlBuffer(GLenum usage = GL_DYNAMIC_COPY);

  /// Returns whether it had to grow, which loses the contents. Throws DeviceError.
  bool reserve(std::size_t bytes);

  template <class Item>
  void write(std::span<const Item> items, std::size_t first_byte = 0) {
    write_bytes(std::as_bytes(items), first_byte);
  }

  /// Waits for the card. Drivers move a buffer that is read directly into the host's memory, where
  /// shaders are slow on it, so the bytes go through `staging`.
  void read(std::size_t first_byte, std::span<std::byte> bytes, GlBuffer& staging) const;

  void bind(GLuint binding, GLenum target = GL_SHADER_STORAGE_BUFFER) const {
    glBindBufferBase(target, binding, name_.get());
  }
  [[nodiscard]] GLuint name() const { return name_.get(); }

 private:
  void write_bytes(std::span<const std::byte> bytes, std::size_t first_byte);

  GlName name_;
  GLenum usage_;
  std::size_t capacity_ = 0;
};

}  // namespace basins
