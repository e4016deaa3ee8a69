#version 330 core

// Shows a picture that may have been painted for another view, or at a lower resolution.

uniform sampler2D picture;
// From the window's pixels to texture coordinates: the scale in xy, the offset in zw.
uniform vec4 to_picture;
// The centres of the first and the last painted texel. Beyond them the edge is continued.
uniform vec4 painted;
// Texels lie exactly on pixels. Filtering them could still be off by a level.
uniform bool one_to_one;

out vec4 colour;

void main() {
  vec2 place = gl_FragCoord.xy * to_picture.xy + to_picture.zw;
  place = clamp(place, painted.xy, painted.zw);
  vec4 texel = one_to_one ? texelFetch(picture, ivec2(place * vec2(textureSize(picture, 0))), 0)
                          : textureLod(picture, place, 0.0);
  colour = vec4(texel.rgb, 1.0);
}
