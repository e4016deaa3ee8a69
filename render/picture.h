#pragma once

#include <memory>
#include <optional>
#include <span>

#include "base/image.h"
#include "compute/backends/gl/gl_objects.h"
#include "compute/backends/passes/backend.h"
#include "compute/scenes/scene/view.h"

namespace basins {

/// A texture that painters fill. Row 0 is the top of the picture.
class Canvas {
 public:
  /// What a GPU back end keeps in order to write into the texture. It goes before the texture does.
  struct Registration {
    virtual ~Registration() = default;
  };

  explicit Canvas(Size size) : size_(size), texture_(make_texture(size)) {}

  [[nodiscard]] Size size() const { return size_; }
  [[nodiscard]] GLuint texture() const { return texture_.get(); }
  std::unique_ptr<Registration>& registration() { return registration_; }

  /// `pixels` holds the region alone, row by row.
  void upload(const Region& region, std::span<const Rgba8> pixels) const {
    glBindTexture(GL_TEXTURE_2D, texture());
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    glTexSubImage2D(GL_TEXTURE_2D, 0, region.x, region.y, region.width, region.height, GL_RGBA,
                    GL_UNSIGNED_BYTE, pixels.data());
  }

 private:
  Size size_;
  GlName texture_;
  std::unique_ptr<Registration> registration_;
};

/// The newest picture, as far as it has come: a coarse preview, and over it the rows that are
/// ready at full resolution. It can be drawn for any view.
class Picture {
 public:
  Picture();

  /// Forgets the last picture. The preview's slice must be painted before the next draw().
  void begin(const Viewport& viewport);
  /// Where the slice belongs.
  Canvas& canvas_for(const Slice& slice);
  void mark_painted(const Slice& slice);

  /// Draws the picture as seen from this viewport, so many pixels from the target's edges.
  void draw(const Viewport& seen_from, int left, int bottom, double opacity = 1) const;

 private:
  /// The picture's pixel under the target's pixel p is `origin + scale * p`.
  struct Reprojection {
    PixelPosition origin;
    double scale = 1;
  };

  [[nodiscard]] std::optional<Reprojection> reprojection(const Viewport& seen_from) const;
  /// For a whole picture of this very view: exact, which a filtered draw need not be.
  void copy_to_target(const Canvas& canvas, int left, int bottom) const;
  void draw_canvas(const Canvas& canvas, int coarseness, Size painted,
                   const Reprojection& reprojection, Size target) const;

  GlName program_;
  GlName vertex_array_;
  GlName copy_source_;
  Viewport viewport_;
  std::optional<Canvas> coarse_;
  std::optional<Canvas> fine_;
  /// Of the preview in coarse_, if there is one.
  std::optional<int> coarseness_;
  int fine_rows_ = 0;
};

/// Fills the whole target with the colour of no picture.
void clear_target();

}  // namespace basins
