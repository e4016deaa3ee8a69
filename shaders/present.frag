#version 330 core

// Shows a picture that may have been painted for another view, or at a lower resolution.

uniform sampler2D picture;
// From the window's pixels to texture coordinates: the scale in xy, the offset in zw.
uniform vec4 to_picture;
// The centres of the first and the last painted texel. Beyond them the edge is continued.
uniform vec4 painted;

out vec4 colour;

void main() {
  vec2 place = gl_FragCoord.xy * to_picture.xy + to_picture.zw;
  colour = vec4(texture(picture, clamp(place, painted.xy, painted.zw)).rgb, 1.0);
}
