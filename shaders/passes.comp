// The passes that are the same for every program. One of these names is defined.

#if defined(KEEP_CORNERS) || defined(FILL_CELLS)
layout(std430, binding = 4) buffer Corners { uint corners[]; };
#endif

#ifdef KEEP_CORNERS
void main() {
  ivec2 place = place_in_rectangle();
  if (is_within_margin(place)) {
    int pixel = place.y * stride + place.x;
    TRACED_KERNEL
  }
}
#endif

#ifdef FILL_CELLS
// An invocation takes one column of a cell's pixels.
void main() {
  uvec2 cell = gl_GlobalInvocationID.xy / uvec2(CELL_SIDE, 1);
  uint right = gl_GlobalInvocationID.x % CELL_SIDE;
  ivec2 place = ivec2(gl_GlobalInvocationID.x, cell.y * CELL_SIDE) - ivec2(cell_x, cell_y);
  if (place.x >= width || place.y >= height) {
    return;
  }
  int corner = first_corner + int(cell.y) * corner_stride + int(cell.x);
  bool is_filled;
  uint colours[CELL_SIDE];
  TRACED_KERNEL
  if (is_filled) {
    for (uint down = 0u; down < CELL_SIDE; ++down, ++place.y) {
      if (min(place.x, place.y) >= 0 && place.y < height) {
        write_colour(place, place.y * stride + place.x, colours[down]);
      }
    }
  } else if (right == 0u) {
    uint number = atomicAdd(followed_count, 1u);
    followed[number] = cell.x + (cell.y << 16);
    if (number * CELL_AREA % (gl_WorkGroupSize.x * gl_WorkGroupSize.y) == 0u) {
      atomicAdd(followed_groups[0], 1u);
    }
  }
}
#endif

#ifdef FIND_EDGES
void main() {
  ivec2 place = place_in_rectangle();
  if (is_within_margin(place)) {
    int pixel = place.y * stride + place.x;
    bool is_edge;
    TRACED_KERNEL
    if (is_edge) {
      list[first_undecided + int(atomicAdd(listed_count, 1u))] = pixel;
    }
  }
}
#endif

#ifdef AVERAGE
layout(std430, binding = 4) readonly buffer Levels { float linear_levels[]; };
layout(std430, binding = 5) buffer MeanColours { uint mean_colours[]; };
layout(std430, binding = 6) buffer MeanLights { float mean_lights[]; };

void set_mean_light(int pixel, vec3 light) {
  for (int k = 0; k < 3; ++k) {
    mean_lights[3 * pixel + k] = light[k];
  }
}

void main() {
  int item = number_in_list();
  if (item < end) {
    int pixel = list[first_listed + item];
    TRACED_KERNEL
  }
}
#endif

#ifdef SCATTER
// Each is the index of a word, and its value.
layout(std430, binding = 4) readonly buffer Changes { uvec2 changes[]; };

void main() {
  int number = number_in_list();
  if (number < end) {
    words[changes[number].x] = changes[number].y;
  }
}
#endif

#ifdef COPY_TO_TEXTURE
void main() {
  ivec2 place = place_in_rectangle();
  if (place.x < width && place.y < end) {
    write_colour(place, 0, words[first_word + place.y * stride + place.x]);
  }
}
#endif

#if defined(FLOAT_SPEED) || defined(DOUBLE_SPEED)
#ifdef FLOAT_SPEED
#define FOUR vec4
#else
#define FOUR dvec4
#endif
// 16 multiplications and additions in each of `budget` rounds.
void main() {
  FOUR x = FOUR(0.1, 0.2, 0.3, 0.4) * float(gl_LocalInvocationIndex % 3u);
  FOUR c = FOUR(zero - 0.5);
  for (int k = 0; k < budget; ++k) {
    x = fma(x, x, c);
    x = fma(x, x, c);
    x = fma(x, x, c);
    x = fma(x, x, c);
  }
  if (x.x + x.y + x.z + x.w > 100) {
    listed_count = 1u;
  }
}
#endif
