// What all compute shaders share. `Job` in compute/backends/gl/gl_sampler.cpp has the same layout.

// A compact patch of pixels has the most alike orbits.
layout(local_size_x = 8, local_size_y = 16) in;

layout(std140, binding = 0) uniform Job {
  // As in kernel::SampleJob.
  int width;
  int height;
  int stride;
  int margin;
  float first_x;
  float first_y;
  float pixel_size;
  int samples;
  bool retries_cycles;
  // If not, nobody reads the tally, and a sample may stay undecided for want of budget.
  bool is_counted;

  // Where the job's arrays begin in their buffers, or -1 for one that it lacks.
  int first_listed;
  int first_undecided;
  int first_word;
  int first_light;
  int first_record;
  int first_corner;
  // As in kernel::Cells and kernel::CellRule.
  int corner_stride;
  int cell_x;
  int cell_y;
  int most_bend;
  int rule_field;
  float most_change;
  float most_share;
  // The place of its first pixel in the texture, or -1 if it has none.
  int texture_x;
  int texture_y;

  // This dispatch takes the rows, or the numbers in the list, from `begin` up to `end`.
  int begin;
  int end;
  // The rounds that each sample gets.
  int budget;
  // The rows of a reference orbit follow the weights.
  int first_reference;
  uint last_ramp;
  uint retry_colour;
  // How many fields of a record it stores.
  int record_fields;
  // 0, where the compiler must not know it.
  float zero;

  // The bytes of a kernel::Constants.
  uvec4 constants[CONSTANT_VECTORS];
};

// The job's listed pixels, or those that it lists.
layout(std430, binding = 0) buffer List { int list[]; };
// Its colours or its raw results, and its lights or its records.
layout(std430, binding = 1) buffer Words { uint words[]; };
layout(std430, binding = 2) buffer Floats { float floats[]; };

layout(std430, binding = 3) buffer Tally {
  // As in kernel::Undecided: pixels that get a retry, and those whose fate stays unknown.
  uint listed_count;
  uint undecided_count;
  // Pixels whose budget was not enough, which the CPU takes again: by their number in the
  // rectangle, or in the list.
  uint unfinished_count;
  int unfinished[];
};

// The cells that were not filled, as column + 65536 row, with the groups that they need.
layout(std430, binding = 7) buffer Followed {
  uint followed_groups[3];
  uint followed_count;
  uint followed[];
};

layout(rgba8, binding = 0) writeonly uniform image2D picture;

int number_in_list() {
  uint group_size = gl_WorkGroupSize.x * gl_WorkGroupSize.y;
  return begin + int(gl_WorkGroupID.x * group_size + gl_LocalInvocationIndex);
}

ivec2 place_in_rectangle() {
  return ivec2(gl_GlobalInvocationID.xy) + ivec2(0, begin);
}

bool is_within_margin(ivec2 place) {
  return all(greaterThanEqual(place, ivec2(margin))) &&
         all(lessThan(place, ivec2(width, height) - margin));
}

void write_colour(ivec2 place, int index, uint colour) {
  if (texture_x >= 0) {
    imageStore(picture, ivec2(texture_x, texture_y) + place, unpackUnorm4x8(colour));
  } else {
    words[first_word + index] = colour;
  }
}
