// First, since it changes what the kernel's control flow means.
#include "compute/backends/shader/traced_functions.h"
// The rest.
#include <array>
#include <vector>

#include "assets/embedded.h"
#include "compute/backends/shader/shader_source.h"
#include "compute/kernel/finite_differences.h"
#include "compute/kernel/looks.h"
#include "compute/kernel/newton_derivatives.h"
#include "compute/kernel/newton_stepper.h"
#include "compute/kernel/tape_stepper.h"
#include "compute/plans/program/field_map.h"
#include "compute/plans/scalar/interpreter.h"

namespace basins {
namespace shader {
namespace {

using kernel::Complex;
using kernel::Program;

/// Makes each of a program's constants a reading of the uniform block, which holds their bytes. A
/// field that cannot hold a reading is a setting, and keeps its value.
template <class T>
class UniformMap : public FieldMap<UniformMap<T>, T, Traced<T>> {
 public:
  using Real = Traced<T>;
  using UniformMap::FieldMap::operator();

  explicit UniformMap(const kernel::Constants<T>& constants) : constants_(constants) {}

  /// In bytes, of each setting that has been met.
  std::vector<std::size_t> setting_offsets;

  template <class Plain>
  struct Field {
    UniformMap& map;
    const Plain& value;

    operator Plain() const
      requires(sizeof(Plain) == 1)
    {
      map.setting_offsets.push_back(map.offset_of(&value));
      return value;
    }
    operator Traced<Plain>() const { return map.uniform(value); }
  };

  template <Literal Plain>
  Field<Plain> operator()(const Plain& value) {
    return {*this, value};
  }
  Traced<kernel::Table> operator()(const kernel::Table& table) {
    return {uniform(table.first), uniform(table.count)};
  }
  kernel::StartTerms<Real> operator()(const kernel::StartTerms<T>& series) {
    return {array(series.terms), uniform(series.count)};
  }
  kernel::TwoSum<Real> operator()(const kernel::TwoSum<T>& sum) {
    return {uniform(sum.high), uniform(sum.low)};
  }
  kernel::Roots<Real> operator()(const kernel::Roots<T>& roots) {
    return {(*this)(roots.table), array(roots.first)};
  }

 private:
  std::size_t offset_of(const void* field) const {
    return static_cast<const char*>(field) - reinterpret_cast<const char*>(&constants_);
  }

  template <class Plain>
  Traced<Plain> uniform(const Plain& field) const {
    const std::size_t offset = offset_of(&field);
    const std::string words = formatted(
        "constants[{}].{}", offset / 16,
        std::string_view("xyzw").substr(offset / 4 % 4, std::same_as<Plain, double> ? 2 : 1));
    if constexpr (std::floating_point<Plain>) {
      return Traced<Plain>::named(
          formatted("{}({})", kIsSingle<Plain> ? "uintBitsToFloat" : "packDouble2x32", words));
    } else {
      return Traced<Plain>::named(formatted("{}(bitfieldExtract({}, {}, {}))", kTypeName<Plain>,
                                            words, 8 * (offset % 4), 8 * sizeof(Plain)));
    }
  }

  Pointer<Complex<Real>> array(const Complex<T>* first) const {
    return {"constant_point($0)[$1]", offset_of(first) / sizeof(Complex<T>)};
  }

  const kernel::Constants<T>& constants_;
};

template <class T>
const std::vector<std::size_t>& setting_offsets() {
  static const std::vector<std::size_t> kOffsets = [] {
    const Trace trace;
    const kernel::Constants<T> constants{};
    UniformMap<T> map(constants);
    map(constants);
    return map.setting_offsets;
  }();
  return kOffsets;
}

/// What the shader knows of its SampleJob; see shaders/job.glsl.
struct Job {
  bool gives_colours;
  Traced<float> first_x = Traced<float>::named("first_x");
  Traced<float> first_y = Traced<float>::named("first_y");
  Traced<float> pixel_size = Traced<float>::named("pixel_size");

  [[nodiscard]] bool is_drawn() const { return gives_colours; }
};

/// A policy for loops (see kernel/loop_policy.h) that gives all of them one budget of rounds.
struct Budgeted : kernel::WholeSamples {
  Int* left;

  template <class Step, class... State>
  void repeat(const Step& step, State&... /*state*/) const {
    BASINS_LOOP () {
      --*left;
      loop_continues(*left >= 0);
      loop_continues(Bool(step()));
    }
  }
};

/// Sets the variables of shaders/sample.comp.
template <class Real>
void write_sample(const SampleShader& shader, const Program<Real>& program,
                  const kernel::StyledSample<Real>& sample) {
  const auto write = [](const std::string& target, const Variable& value) {
    Trace::current().output(target + " = $0;", {value.id()});
  };
  write("root", Int(sample.root));
  if (!shader.is_drawn) {
    write("steps.x", sample.orbit.steps);
    write("steps.y", sample.orbit.skipped);
    write("z.x", sample.orbit.z.re);
    write("z.y", sample.orbit.z.im);
    write("limit.x", sample.limit.re);
    write("limit.y", sample.limit.im);
    return;
  }
  kernel::for_each_field(sample.record, [&](int field, const Real& value) {
    write(formatted("record[{}]", field), Traced<float>(value));
  });
  if (program.shading.is_styled) {
    write("colour", kernel::colour_from_code(sample.code, sample.root));
    write("light.r", Traced<float>(sample.light.red));
    write("light.g", Traced<float>(sample.light.green));
    write("light.b", Traced<float>(sample.light.blue));
  } else {
    write("colour", program.buffers.ramps[Int(colour_index(sample.record))]);
  }
}

template <class Shape, class Real>
kernel::StyledSample<Real> trace_newton(const Program<Real>& program, const Job& job,
                                        Complex<Real> place, Budgeted loops) {
  kernel::NewtonStepper<Real, Shape, Budgeted> stepper(program, program.stop,
                                                       program.shading.follows_cycles, loops);
  kernel::NewtonDerivatives<Real> derivatives(program);
  return take_styled_sample(program, stepper, derivatives, job, place.re, place.im);
}

/// Dragging a root changes the form of the step, so one shader holds the loops of all three.
template <class Real>
kernel::StyledSample<Real> trace_default_newton(Program<Real> program, int degree, const Job& job,
                                                Complex<Real> place, Budgeted loops) {
  using enum kernel::StepForm;
  using kernel::Shape;
  program.stop = program.stop.as_default_rule();
  program.shading.follows_cycles = false;
  program.map.degree = degree;
  kernel::StyledSample<Real> sample{};
  BASINS_IF (program.map.form == kWeightedSum) {
    sample = trace_newton<Shape<kWeightedSum, 0>>(program, job, place, loops);
  } else {
    program.roots.table.count = degree;
    BASINS_IF (program.map.form == kBinomial) {
      sample = trace_newton<Shape<kBinomial, kernel::kInlineCount>>(program, job, place, loops);
    } else {
      sample = trace_newton<Shape<kSum, kernel::kInlineCount>>(program, job, place, loops);
    }
  }
  return sample;
}

template <class Number, class Real>
kernel::StyledSample<Real> trace_tape(Program<Real> program, const SampleShader& shader,
                                      const Job& job, Complex<Real> place, Budgeted loops) {
  if (program.stop.is_auto_rule()) {
    program.stop = program.stop.as_auto_rule();
  }
  if (!shader.has_roots) {
    program.roots.table.count = 0;
  }
  const IterationView view = view_of(*shader.code);
  std::vector<Number> registers(view.register_count());
  Interpreter<Real, Number> body(program, view, registers.data());
  using Code = kernel::TapeCode<Number, decltype(body)>;
  Code code(body);
  kernel::TapeStepper<Real, Code, Budgeted> stepper(program, program.stop, code,
                                                    program.shading.follows_cycles, loops);
  kernel::FiniteDifferences<Real, Code> derivatives(program, code);
  return take_styled_sample(program, stepper, derivatives, job, place.re, place.im);
}

template <class T>
Program<Traced<T>> traced_program(const SampleShader& shader) {
  kernel::Constants<T> constants{};
  for (std::size_t k = 0; k < shader.settings.size(); ++k) {
    reinterpret_cast<char*>(&constants)[setting_offsets<T>().at(k)] = shader.settings[k];
  }
  // The last clamp is for an index that came from NaN.
  return {UniformMap<T>(constants)(constants),
          {{"points[$0][$1]"},
           {"weights[$0]"},
           {"ramps[min(uint($0), last_ramp)]"},
           {"lights[$0]"},
           {"weights[first_reference + $0]"}}};
}

Complex<Traced<float>> place_of_sample() {
  using Float = Traced<float>;
  Complex<Float> place{Float::named("float(x)"), Float::named("float(y)")};
  BASINS_IF (Int::named("samples") > 1) {
    place = place +
            kernel::offset_in_pixel(Float::named("float(rank)"), Float::named("float(samples)"));
  }
  return place;
}

template <class T>
std::string trace_sample(const SampleShader& shader) {
  using Real = Traced<T>;
  Trace trace;
  const Program<Real> program = traced_program<T>(shader);
  const Complex<Traced<float>> in_floats = place_of_sample();
  const Complex<Real> place{Real(in_floats.re), Real(in_floats.im)};
  const Job job{shader.is_drawn};
  Int budget = Int::named("budget");
  const Budgeted loops{{}, &budget};
  const auto take = [&] {
    if constexpr (kIsSingle<T>) {
      if (shader.degree > 0) {
        return trace_default_newton(program, shader.degree, job, place, loops);
      }
    } else if (shader.numbers == Numbers::kWide) {
      return trace_tape<kernel::Wide<Real>>(program, shader, job, place, loops);
    }
    return shader.code ? trace_tape<Complex<Real>>(program, shader, job, place, loops)
                       : trace_newton<kernel::AnyShape>(program, job, place, loops);
  };
  write_sample(shader, program, take());
  trace.output("is_finished = $0;", {(budget >= 0).id()});
  return trace.text();
}

std::string trace_fill() {
  Trace trace;
  const Pointer<Unsigned> corner{"corners[$0]", Int::named("corner")};
  const Int stride = Int::named("corner_stride");
  trace.output("is_filled = $0;", {kernel::is_filled(corner, stride).id()});
  for (unsigned down = 0; down < kernel::kCellSide; ++down) {
    const Unsigned colour =
        kernel::colour_in_cell(corner, stride, Unsigned::named("right"), Unsigned(down));
    trace.output(formatted("colours[{}] = $0;", down), {colour.id()});
  }
  return trace.text();
}

std::string trace_corner() {
  Trace trace;
  const Int pixel = Int::named("pixel");
  const auto field = [&](const Int& number) {
    return Pointer<Traced<float>>{
        "floats[$0]",
        Int::named("first_record") + number * Int::named("(stride * height)") + pixel};
  };
  const kernel::CellRule<Int, Traced<float>> rule{Int::named("most_bend"), Int::named("rule_field"),
                                                  Traced<float>::named("most_change"),
                                                  Traced<float>::named("most_share")};
  const Unsigned kept =
      kernel::kept_corner(Pointer<Unsigned>{"words[$0]", Int::named("first_word") + pixel},
                          field(kernel::kRampField), field(rule.field), Int::named("stride"), rule);
  trace.output("corners[first_corner + pixel] = $0;", {kept.id()});
  return trace.text();
}

std::string trace_edge() {
  Trace trace;
  const Pointer<Unsigned> pixel{"words[$0]", Int::named("first_word") + Int::named("pixel")};
  trace.output("is_edge = $0;", {kernel::on_edge(pixel, Int::named("stride")).id()});
  return trace.text();
}

std::string trace_average() {
  using Float = Traced<float>;
  Trace trace;
  const Int count = Int::named("samples");
  const Int first = Int::named("item") * count;
  const Pointer<Unsigned> colours{"words[$0]", Int::named("first_word") + first};
  BASINS_IF (Int::named("first_light") >= 0) {
    const kernel::Light<Float> mean = kernel::mean_light<Float>(
        colours, {"floats[3 * $0 + $1]", Int::named("first_light") + first}, count,
        Pointer<kernel::Light<Float>>{"mean_lights[3 * $0 + $1]"}[Int::named("pixel")]);
    trace.output("set_mean_light(pixel, vec3($0, $1, $2));",
                 {mean.red.id(), mean.green.id(), mean.blue.id()});
  } else {
    const Unsigned mean = kernel::mean_colour<Float>(colours, count, {"linear_levels[$0]"},
                                                     Unsigned::named("mean_colours[pixel]"));
    trace.output("mean_colours[pixel] = $0;", {mean.id()});
  }
  return trace.text();
}

std::string whole_source(const std::string& definitions, std::string_view file,
                         const std::string& traced) {
  constexpr std::size_t kConstantVectors =
      std::max(sizeof(kernel::Constants<float>), sizeof(kernel::Constants<double>)) / 16 + 1;
  std::string source = formatted(
      "#version 430 core\n{}#define CONSTANT_VECTORS {}\n#define CYCLE {}\n#define UNDECIDED {}\n"
      "#define RETRY {}\n#define RECORD_FIELDS {}\n#define RAMP_FIELD {}\n#define CELL_SIDE {}u\n"
      "#define CELL_AREA (CELL_SIDE * CELL_SIDE)\n{}{}",
      definitions, kConstantVectors, +kernel::kCycle, +kernel::kUndecided, +kernel::kRetry,
      +kernel::kRecordFields, +kernel::kRampField, +kernel::kCellSide,
      embedded_file("shaders/job.glsl"), embedded_file(file));
  constexpr std::string_view kMark = "TRACED_KERNEL";
  for (std::size_t at = 0; (at = source.find(kMark, at)) != std::string::npos;) {
    source.replace(at, kMark.size(), "\n" + traced);
  }
  return source;
}

}  // namespace
}  // namespace shader

SampleShader::SampleShader(const PackedProgram& program, bool gives_colours, bool is_for_software)
    : numbers(program.spec().numbers),
      code(program.spec().code),
      is_drawn(gives_colours),
      is_styled(program.spec().constants.shading.is_styled),
      checks_loops(is_for_software) {
  constexpr int kMostUnrolled = 64;
  program.with_scalar([&]<class T>(T) {
    for (const std::size_t offset : shader::setting_offsets<T>()) {
      settings += reinterpret_cast<const char*>(&program.data<T>().constants)[offset];
    }
  });
  const kernel::Constants<double>& constants = program.spec().constants;
  if (code) {
    has_roots = constants.roots.table.count > 0;
  } else if (is_drawn && numbers == Numbers::kFloat && constants.has_defaults() &&
             !constants.shading.gives_corners && constants.map.degree >= 2 &&
             constants.map.degree <= kMostUnrolled) {
    degree = constants.map.degree;
  }
}

bool SampleShader::operator==(const SampleShader& other) const {
  const auto plain = [](const SampleShader& one) {
    return std::tie(one.numbers, one.settings, one.is_drawn, one.degree, one.has_roots,
                    one.checks_loops);
  };
  return plain(*this) == plain(other) &&
         (code == other.code || (code && other.code && *code == *other.code));
}

std::string shader_source(const SampleShader& shader) {
  const bool in_float = shader.numbers == Numbers::kFloat;
  return shader::whole_source(
      formatted("#define IN_FLOAT {:d}\n#define IS_DRAWN {:d}\n#define IS_STYLED {:d}\n#define "
                "CHECKS_LOOPS {:d}\n",
                in_float, shader.is_drawn, shader.is_styled, shader.checks_loops),
      "shaders/sample.comp",
      in_float ? shader::trace_sample<float>(shader) : shader::trace_sample<double>(shader));
}

std::string shader_source(PassShader pass) {
  constexpr std::array kNames{"KEEP_CORNERS", "FILL_CELLS",      "FIND_EDGES",  "AVERAGE",
                              "SCATTER",      "COPY_TO_TEXTURE", "FLOAT_SPEED", "DOUBLE_SPEED"};
  std::string traced;
  if (pass == PassShader::kKeepCorners) {
    traced = shader::trace_corner();
  } else if (pass == PassShader::kFillCells) {
    traced = shader::trace_fill();
  } else if (pass == PassShader::kFindEdges) {
    traced = shader::trace_edge();
  } else if (pass == PassShader::kAverage) {
    traced = shader::trace_average();
  }
  return shader::whole_source(formatted("#define {}\n", kNames.at(static_cast<std::size_t>(pass))),
                              "shaders/passes.comp", traced);
}

}  // namespace basins
