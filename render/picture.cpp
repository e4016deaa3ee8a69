#include "render/picture.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "render/progression.h"

namespace basins {
namespace {

constexpr float kBackgroundGrey = 0.07F;
/// Past this shift or scale, an old picture says nothing about the new view.
constexpr double kFarthestReprojection = 1e6;

void set_uniform(const GlName& program, const char* name, double x, double y, double z, double w) {
  glUniform4f(glGetUniformLocation(program.get(), name), static_cast<float>(x),
              static_cast<float>(y), static_cast<float>(z), static_cast<float>(w));
}

}  // namespace

Picture::Picture()
    : program_(make_program("shaders/present.vert", "shaders/present.frag")),
      vertex_array_(make_vertex_array()),
      copy_source_(make_framebuffer()) {}

void Picture::begin(const Viewport& viewport) {
  viewport_ = viewport;
  coarseness_.reset();
  fine_rows_ = 0;
}

Canvas& Picture::canvas_for(const Slice& slice) {
  // Every coarse preview fits the canvas of the finest one, so only a resize makes a new texture.
  const bool coarse = slice.coarseness > 1;
  const Size size = coarse_size(viewport_.size, coarse ? 2 : 1);
  std::optional<Canvas>& canvas = coarse ? coarse_ : fine_;
  return canvas && canvas->size() == size ? *canvas : canvas.emplace(size);
}

void Picture::mark_painted(const Slice& slice) {
  const Region& region = slice.region;
  if (slice.coarseness > 1) {
    coarseness_ = slice.coarseness;
  } else if (region.x + region.width == viewport_.size.width) {
    fine_rows_ = std::max(fine_rows_, region.y + region.height);
  }
}

std::optional<Picture::Reprojection> Picture::reprojection(const Viewport& seen_from) const {
  // An old picture is not turned or bent, but stays as it is for the moment.
  if (seen_from.view.projection != viewport_.view.projection) {
    return Reprojection{{}, viewport_.size.width / (seen_from.size.width + 0.0)};
  }
  const double scale = ratio(seen_from.view.width, viewport_.view.width) *
                       viewport_.spacings_across() / seen_from.spacings_across();
  const PixelPosition centre = viewport_.position_of_centre(seen_from.view);
  if (!(scale + std::abs(centre.x) + std::abs(centre.y) < kFarthestReprojection)) {
    return std::nullopt;
  }
  return Reprojection{{centre.x - (scale * seen_from.size.width / 2),
                       centre.y - (scale * seen_from.size.height / 2)},
                      scale};
}

void clear_target() {
  glClearColor(kBackgroundGrey, kBackgroundGrey, kBackgroundGrey, 1);
  glClear(GL_COLOR_BUFFER_BIT);
}

void Picture::draw(const Viewport& seen_from, int left, int bottom, double opacity) const {
  const Size target = seen_from.size;
  glViewport(left, bottom, target.width, target.height);
  if (opacity == 1 && fine_ && fine_rows_ == target.height && target == viewport_.size &&
      seen_from.view == viewport_.view && seen_from.grid == viewport_.grid) {
    copy_to_target(*fine_, left, bottom);
    return;
  }
  glEnable(GL_SCISSOR_TEST);
  glScissor(left, bottom, target.width, target.height);
  auto seen = coarseness_ || fine_rows_ > 0 ? reprojection(seen_from) : std::nullopt;
  if (!seen) {
    if (opacity == 1) {
      clear_target();
    }
    glDisable(GL_SCISSOR_TEST);
    return;
  }

  seen->origin.x -= seen->scale * left;
  const double top = std::exchange(seen->origin.y, seen->origin.y + seen->scale * bottom);
  if (opacity < 1) {
    glEnable(GL_BLEND);
    glBlendColor(0, 0, 0, static_cast<float>(opacity));
    glBlendFunc(GL_CONSTANT_ALPHA, GL_ONE_MINUS_CONSTANT_ALPHA);
  }
  glUseProgram(program_.get());
  glBindVertexArray(vertex_array_.get());
  if (coarse_ && coarseness_ && fine_rows_ < viewport_.size.height) {
    draw_canvas(*coarse_, *coarseness_, coarse_size(viewport_.size, *coarseness_), *seen, target);
    const double rows_seen = (fine_rows_ - top) / seen->scale;
    const int rows = static_cast<int>(std::clamp<double>(rows_seen, 0, target.height));
    glScissor(left, bottom + target.height - rows, target.width, rows);
  }
  if (fine_ && fine_rows_ > 0) {
    draw_canvas(*fine_, 1, {viewport_.size.width, fine_rows_}, *seen, target);
  }
  glDisable(GL_BLEND);
  glDisable(GL_SCISSOR_TEST);
}

void Picture::copy_to_target(const Canvas& canvas, int left, int bottom) const {
  const auto [width, height] = canvas.size();
  GLint read_before = 0;
  glGetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &read_before);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, copy_source_.get());
  glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, canvas.texture(),
                         0);
  glBlitFramebuffer(0, 0, width, height, left, bottom + height, left + width, bottom,
                    GL_COLOR_BUFFER_BIT, GL_NEAREST);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, read_before);
}

void Picture::draw_canvas(const Canvas& canvas, int coarseness, Size painted,
                          const Reprojection& reprojection, Size target) const {
  const double width = canvas.size().width;
  const double height = canvas.size().height;
  const double scale = reprojection.scale / coarseness;
  // OpenGL counts the target's rows from the bottom.
  const double left = reprojection.origin.x / coarseness;
  const double bottom = (reprojection.origin.y / coarseness) + (scale * target.height);
  set_uniform(program_, "to_picture", scale / width, -scale / height, left / width,
              bottom / height);
  set_uniform(program_, "painted", 0.5 / width, 0.5 / height, (painted.width - 0.5) / width,
              (painted.height - 0.5) / height);
  glBindTexture(GL_TEXTURE_2D, canvas.texture());
  glDrawArrays(GL_TRIANGLES, 0, 3);
}

}  // namespace basins
