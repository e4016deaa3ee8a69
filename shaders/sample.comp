// One sample of a job. The maths is the kernel's own, traced by compute/backends/shader.

#if IN_FLOAT
#define REAL float
#define POINT vec2
vec2 constant_point(int k) {
  uvec4 pair = constants[k / 2];
  return uintBitsToFloat(k % 2 == 0 ? pair.xy : pair.zw);
}
#else
#define REAL double
#define POINT dvec2
dvec2 constant_point(int k) {
  return dvec2(packDouble2x32(constants[k].xy), packDouble2x32(constants[k].zw));
}
#endif

// As in kernel::Buffers.
layout(std430, binding = 4) restrict readonly buffer Points { POINT points[]; };
layout(std430, binding = 5) restrict readonly buffer Weights { REAL weights[]; };
// OpenGL promises only eight blocks.
#if IS_STYLED
layout(std430, binding = 6) restrict readonly buffer Lights { float lights[]; };
#else
layout(std430, binding = 6) restrict readonly buffer Ramps { uint ramps[]; };
#endif

#if !IS_DRAWN
// As a kernel::RawResult.
void write_result(int index, int root, dvec2 steps, dvec4 z_and_limit) {
  int first = first_word + 12 * index;
  words[first] = uint(root);
  words[first + 1] = uint(int(min(steps.x + steps.y, 2147483647.0lf)));
  for (int k = 0; k < 4; ++k) {
    uvec2 halves = unpackDouble2x32(z_and_limit[k]);
    words[first + 4 + 2 * k] = halves.x;
    words[first + 5 + 2 * k] = halves.y;
  }
}
#endif

void main() {
  ivec2 place = place_in_rectangle();
  int index = place.y * stride + place.x;
  int item = place.y * width + place.x;
  int rank = 0;
  if (first_listed >= 0) {
    int number = number_in_list();
    if (number >= end) {
      return;
    }
    item = number / samples;
    rank = number - item * samples;
    int pixel = list[first_listed + item];
    place = ivec2(pixel % stride, pixel / stride);
    index = samples == 1 ? pixel : number;
  } else if (first_corner >= 0) {
    uint number = uint(number_in_list());
    if (number >= min(uint(end), followed_count * CELL_AREA)) {
      return;
    }
    uint cell = followed[number / CELL_AREA];
    uvec2 in_cell = uvec2(number, number / CELL_SIDE) % CELL_SIDE;
    place = ivec2(uvec2(cell & 0xffffu, cell >> 16) * CELL_SIDE + in_cell) - ivec2(cell_x, cell_y);
    if (min(place.x, place.y) < 0 || place.x >= width || place.y >= height) {
      return;
    }
    index = place.y * stride + place.x;
    item = place.y * width + place.x;
  } else if (place.x >= width || place.y >= end) {
    return;
  }

  int x = place.x;
  int y = place.y;
  int root;
  bool is_finished;
  uint colour;
  vec3 light = vec3(0);
  float record[RECORD_FIELDS];
  POINT steps;
  POINT z;
  POINT limit;
  TRACED_KERNEL

#if CHECKS_LOOPS
  // Once the driver has begun to cut loops short, this one does not get its second round.
  float rounds = zero;
  while (rounds < 2) {
    rounds += 1;
  }
  is_finished = is_finished && rounds == 2;
#endif

  if (!is_finished) {
    if (is_counted) {
      unfinished[atomicAdd(unfinished_count, 1u)] = item;
      return;
    }
    root = RETRY;
    colour = retry_colour;
    record[RAMP_FIELD] = RETRY;
  }

#if IS_DRAWN
  write_colour(place, index, colour);
  if (first_light >= 0) {
    for (int k = 0; k < 3; ++k) {
      floats[3 * (first_light + index) + k] = light[k];
    }
  }
  if (first_record >= 0) {
    for (int k = 0; k < RECORD_FIELDS; ++k) {
      if (k < record_fields) {
        floats[first_record + k * stride * height + index] = record[k];
      }
    }
  }
#else
  write_result(index, root, dvec2(steps), dvec4(z, limit));
#endif

  if (root < 0 && is_counted) {
    if (first_undecided >= 0 && (root == RETRY || (root == CYCLE && retries_cycles))) {
      list[first_undecided + int(atomicAdd(listed_count, 1u))] = index;
    } else if (root <= UNDECIDED && samples == 1 && is_within_margin(place)) {
      atomicAdd(undecided_count, 1u);
    }
  }
}
