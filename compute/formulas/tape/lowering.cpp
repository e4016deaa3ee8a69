#include "compute/formulas/tape/lowering.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <ranges>
#include <utility>

#include "base/formatted.h"
#include "base/text.h"
#include "compute/formulas/syntax/parser.h"
#include "compute/formulas/tape/calculus.h"
#include "compute/formulas/tape/critical_point.h"
#include "compute/formulas/tape/emission.h"
#include "compute/formulas/tape/translation.h"

namespace basins {
namespace {

static_assert(2 + kMaxKeptValues == kMaxState && kMaxDerivative < kMaxResults);

/// Whether its step uses f only as f(z)/f'(z), which is tested at one arbitrary value of all else.
bool takes_only_correction(const Method& method) {
  constexpr slong kBits = 128;
  // Of any size, so that a choice by the size of f shows.
  constexpr std::array<std::complex<double>, 3> kFactors{
      {{1.5, -2}, {-1e-60, 2e-60}, {3e60, 1e60}}};
  const Expression& expression = method.expression;
  const auto is_usable = [&](const Method::Call& call) {
    const bool is_at_z = expression[call.point].operation == Operation::kSymbol &&
                         expression.symbol(call.point) == "z";
    return !call.is_in_step || (is_at_z && call.derivative < 2);
  };
  const auto next_for = [&](std::complex<double> factor) {
    std::vector<Ball> values;
    for (const std::string& name : expression.symbols()) {
      const auto number = static_cast<double>(values.size());
      values.push_back(multiply(Ball({0.37 + 0.11 * number, 0.61}),
                                Ball(name.starts_with("call ") ? factor : 1), kBits));
    }
    return expression.evaluate(method.next, values, kBits);
  };
  const Ball unscaled = next_for(1);
  return method.kept.empty() && method.zero_tests.empty() &&
         std::ranges::all_of(method.calls, is_usable) &&
         std::ranges::all_of(kFactors, [&](std::complex<double> factor) {
           return acb_overlaps(unscaled.get(), next_for(factor).get()) != 0;
         });
}

void check_fit(const Method& method, const Formula& formula) {
  if (formula.is_system && !takes_only_correction(method)) {
    throw InputError(
        "This method has no meaning for a system, which has a Jacobian in place of f'. Take one "
        "that uses only f(z)/f'(z) and keeps nothing, such as newton or relaxed.");
  }
  if (method.uses_degree && !formula.solved) {
    throw InputError("This method uses n, the degree, so it needs a polynomial.");
  }
  for (const auto& [name, value] : formula.parameters) {
    if (std::ranges::find(method.names, name) != method.names.end() ||
        (name == "n" && method.uses_degree)) {
      throw InputError(formatted(
          "Both the formula and the method define '{}'. Use another letter in one of them.", name));
    }
  }
}

class Lowering {
 public:
  Lowering(const Method& method, const Formula& formula, const Parameters& parameters,
           const std::optional<PixelParameter>& pixel)
      : method_(method),
        formula_(formula),
        pixel_(pixel),
        first_kept_(pixel ? 2 : 1),
        is_polynomial_(formula.solved && !(pixel && formula.parameters.contains(pixel->name))),
        method_nodes_(graph_, method.expression) {
    for (const auto& [name, value] : parameter_values(method, parameters)) {
      set_constant(name, value);
    }
    if (formula.solved) {
      values_["n"] = {Decimal(formula.solved->polynomial.degree()), {}};
      constants_["n"] = graph_.number(values_["n"].re);
    }
    if (!is_polynomial_ || pixel) {
      formula_nodes_.emplace(graph_, formula.expression,
                             formula.has_equations ? Field::kReal : Field::kComplex);
      for (const auto& [name, value] : formula.parameters) {
        set_constant(name, value);
      }
    }
    if (pixel) {
      parameter_named(pixel->name) = graph_.state(1);
    }
    for (const Method::Kept& kept : method.kept) {
      remembered_.push_back({kept.symbol, kept.start, kept.next});
    }
    for (const Method::Call& call : method.calls) {
      if (call.carried_from) {
        remembered_.push_back({call.symbol, call.symbol, method.calls[*call.carried_from].symbol});
      }
    }
  }

  Iteration run() && {
    Iteration iteration;
    IterationCode code{.state_size = first_kept_ + static_cast<int>(remembered_.size())};
    std::vector<NodeId> slots;
    const std::vector<Jet> values = method_values(Phase::kStep, graph_.state(0));
    const Tape unguarded = unguarded_step(slots);
    code.step = emit_tape(graph_, step_outputs(values), slots);
    iteration.is_newton =
        !formula_.is_map && remembered_.empty() && values[method_.next][0] == newton_step();
    const FirstIterate first = first_iterate(values);
    code.start = emit_tape(graph_, start_outputs(first.value), slots);
    if (formula_.is_system) {
      const auto [f, by_x, by_y] = jacobian();
      const std::array outputs{graph_.value_of(f), graph_.value_of(by_x), graph_.value_of(by_y)};
      iteration.jacobian = std::make_shared<const Tape>(emit_tape(graph_, outputs, slots));
    }
    code.slot_count = static_cast<int>(slots.size());
    if (pixel_) {
      constexpr int kMostRounds = 100;
      iteration.only_start = first.only;
      iteration.critical_points = first.critical_points;
      code.start_count = first.count;
      code.start_rounds = first.is_guess ? kMostRounds : 1;
    }
    iteration.code = iteration.ordinary_code = std::make_shared<const IterationCode>(code);
    if (!unguarded.code.empty()) {
      code.step = unguarded;
      iteration.ordinary_code = std::make_shared<const IterationCode>(std::move(code));
    }
    iteration.slots = [constants = std::make_shared<const Expression>(graph_.constants()),
                       slots](slong bits) { return slot_values(*constants, slots, bits); };
    return iteration;
  }

 private:
  enum class Phase : std::uint8_t { kStart, kStep, kUnguardedStep };

  void set_constant(const std::string& name, const DecimalComplex& value) {
    values_[name] = value;
    constants_[name] = graph_.number(value);
  }

  /// The step with 0 for each iszero(x). Empty unless it then divides by each such x.
  Tape unguarded_step(std::vector<NodeId>& slots) {
    if (method_.zero_tests.empty()) {
      return {};
    }
    const std::vector<Jet> values = method_values(Phase::kUnguardedStep, graph_.state(0));
    const auto is_divisor = [&](const Method::ZeroTest& test) {
      return std::ranges::any_of(std::views::iota(ValueId{0}, static_cast<ValueId>(graph_.size())),
                                 [&](ValueId id) {
                                   return graph_[id].op == TapeOp::kDivide &&
                                          graph_[id].right == values[test.operand][0].varying;
                                 });
    };
    return std::ranges::all_of(method_.zero_tests, is_divisor)
               ? emit_tape(graph_, step_outputs(values), slots)
               : Tape();
  }

  /// Cancellation may take any number of bits, and a value that is zero takes them all.
  static std::vector<Ball> slot_values(const Expression& constants, std::span<const NodeId> slots,
                                       slong bits) {
    constexpr slong kFirstGuard = 32;
    constexpr slong kLastGuard = 2048;
    for (slong guard = kFirstGuard;; guard *= 4) {
      std::vector<Ball> values = constants.evaluate(slots, {}, bits + guard);
      const auto is_sharp = [bits](const Ball& value) {
        return acb_rel_accuracy_bits(value.get()) >= bits;
      };
      if (guard >= kLastGuard || std::ranges::all_of(values, is_sharp)) {
        return values;
      }
    }
  }

  [[nodiscard]] std::vector<std::string_view> parameter_names() const {
    std::vector<std::string_view> names;
    for (const auto& [name, value] : constants_) {
      if (name != "n" || formula_.parameters.contains(name)) {
        names.push_back(name);
      }
    }
    return names;
  }

  /// Throws InputError if there is none.
  Term& parameter_named(const std::string& name) {
    const std::vector<std::string_view> names = parameter_names();
    if (std::ranges::find(names, name) == names.end()) {
      throw InputError(
          formatted("{} parameter {}{}.",
                    formula_.is_map ? "The map has no" : "Neither the formula nor the method has a",
                    in_quotes(name), names.empty() ? "" : "; use " + listed(names)));
    }
    return constants_.at(name);
  }

  /// The derivatives are along `direction`.
  std::vector<Jet> formula_values(const Term& z, int order, std::complex<double> direction = 1) {
    return formula_nodes_.value().translate(order, [&](NodeId id, std::span<const Jet>) {
      const std::string& name = formula_.expression.symbol(id);
      return name == formula_.variable ? Jet{z, Term::exactly(order > 0 ? direction : 0)}
                                       : Jet{constants_.at(name)};
    });
  }

  /// A system's f at the iterate, and its derivatives by x and by y.
  std::array<Term, 3> jacobian() {
    const Jet by_x = formula_values(graph_.state(0), 1)[formula_.top];
    const Jet by_y = formula_values(graph_.state(0), 1, {0, 1})[formula_.top];
    return {graph_.settled(by_x[0]), graph_.settled(by_x[1]), graph_.settled(by_y[1])};
  }

  /// The solution of J (dx, dy) = f by Cramer's rule, as dx + i dy.
  Term system_correction() {
    const auto [f, by_x, by_y] = jacobian();
    const auto cross = [&](const Term& a, const Term& b) {
      return graph_.imaginary_part(graph_.multiply(graph_.conjugate(a), b));
    };
    const Term above = graph_.add(cross(f, by_y), graph_.times({0, 1}, cross(by_x, f)));
    return graph_.settled(graph_.divide(above, cross(by_x, by_y)));
  }

  /// f, and the number that divides it into the correction. Right on a root that is df/dx.
  Jet system_outputs() {
    const auto [f, by_x, by_y] = jacobian();
    const Term one = Term::exactly(1);
    const Term on_root =
        graph_.subtract(one, graph_.where(one, graph_.multiply(f, graph_.conjugate(f))));
    return {f, graph_.divide(graph_.add(f, graph_.multiply(on_root, by_x)),
                             graph_.add(system_correction(), on_root))};
  }

  FirstIterate first_iterate(std::span<const Jet> method_values) {
    const Term z = graph_.state(0);
    if (!pixel_) {
      return {z};
    }
    const std::optional<int> index = number_after(kCriticalWord, pixel_->start);
    if (!pixel_->start.empty() && !index) {
      return {naming_source("the start", [&] { return typed_start(pixel_->start); })};
    }
    const std::vector<Coefficients> polynomials =
        critical_polynomials(graph_, {method_, formula_, method_values, formula_values(z, 0),
                                      values_, pixel_->name, graph_.state(1)});
    return zeros_of(graph_, polynomials, index, z);
  }

  Term typed_start(const std::string& text) {
    const ParsedFormula start = parse_formula(text, parameter_names());
    const auto symbol = [&](NodeId id, std::span<const Jet> /*earlier*/) {
      return Jet{parameter_named(start.expression.symbol(id))};
    };
    return Translation(graph_, start.expression).translate(0, symbol)[start.top][0];
  }

  /// f and its derivatives up to `order`.
  Jet formula_at(const Term& point, int order) {
    // A method takes only their quotient.
    if (formula_.is_system) {
      return {system_correction(), Term::exactly(1)};
    }
    const Term z = graph_.settled(point);
    auto& [known_order, jet] = evaluated_.try_emplace(*z.varying, -1, Jet()).first->second;
    if (order <= known_order) {
      return jet;
    }
    known_order = order;
    if (is_polynomial_) {
      for (int k = 0; k <= order; ++k) {
        jet[k] = graph_.function(TapeOp::kPolynomial, z, k);
      }
      return jet;
    }
    jet = formula_values(z, order)[formula_.top];
    for (int k = 0; k <= order; ++k) {
      jet[k] = graph_.settled(jet[k]);
    }
    return jet;
  }

  /// All derivatives at a point are taken at once, so that they share their work.
  Term call_value(const Method::Call& call, const Term& point) {
    int order = point == graph_.state(0) && !formula_.is_map ? 1 : 0;
    for (const Method::Call& other : method_.calls) {
      order = other.point == call.point ? std::max(order, other.derivative) : order;
    }
    return formula_at(point, order)[call.derivative];
  }

  std::vector<Jet> method_values(Phase phase, const Term& z) {
    return method_nodes_.translate(0, [&](NodeId id, std::span<const Jet> earlier) -> Jet {
      const auto kept = std::ranges::find(remembered_, id, &Method::Kept::symbol);
      if (kept != remembered_.end() && phase != Phase::kStart) {
        return {graph_.state(first_kept_ + static_cast<int>(kept - remembered_.begin()))};
      }
      const auto call = std::ranges::find(method_.calls, id, &Method::Call::symbol);
      if (call != method_.calls.end()) {
        return {call_value(*call, earlier[call->point][0])};
      }
      if (kept != remembered_.end()) {
        return earlier[kept->start];
      }
      const auto test = std::ranges::find(method_.zero_tests, id, &Method::ZeroTest::symbol);
      if (test != method_.zero_tests.end()) {
        return {phase == Phase::kUnguardedStep
                    ? Term()
                    : graph_.function(TapeOp::kIsZero, earlier[test->operand][0])};
      }
      const std::string& name = method_.expression.symbol(id);
      return {name == "z" ? z : constants_.at(name)};
    });
  }

  std::vector<ValueId> step_outputs(std::span<const Jet> values) {
    const auto value_of = [&](NodeId id) { return graph_.value_of(values[id][0]); };
    Jet f{Term::exactly(1), Term::exactly(1)};
    if (!formula_.is_map) {
      f = formula_.is_system ? system_outputs() : formula_at(graph_.state(0), 1);
    }
    std::vector<ValueId> outputs{graph_.value_of(f[0]), graph_.value_of(f[1]),
                                 value_of(method_.next)};
    if (pixel_) {
      outputs.push_back(graph_.value_of(graph_.state(1)));
    }
    for (const Method::Kept& kept : remembered_) {
      outputs.push_back(value_of(kept.next));
    }
    std::vector<ValueId> points{*graph_.state(0).varying};
    for (const Method::Call& call : method_.calls) {
      if (call.is_in_step && call.derivative == 0 && !call.carried_from &&
          std::ranges::find(points, value_of(call.point)) == points.end()) {
        points.push_back(value_of(call.point));
        outputs.push_back(points.back());
        outputs.push_back(value_of(call.symbol));
      }
    }
    return outputs;
  }

  std::vector<ValueId> start_outputs(const Term& z) {
    std::vector<ValueId> outputs;
    if (!remembered_.empty()) {
      const std::vector<Jet> values = method_values(Phase::kStart, z);
      for (const Method::Kept& kept : remembered_) {
        outputs.push_back(graph_.value_of(values[kept.start][0]));
      }
    }
    if (pixel_) {
      outputs.insert(outputs.begin(), graph_.value_of(graph_.state(1)));
      outputs.push_back(graph_.value_of(z));
    }
    return outputs;
  }

  Term newton_step() {
    const Term z = graph_.state(0);
    const Jet f = formula_at(z, 1);
    return graph_.subtract(z, graph_.divide(f[0], f[1]));
  }

  const Method& method_;
  const Formula& formula_;
  const std::optional<PixelParameter>& pixel_;
  int first_kept_;
  /// Whether the formula is one fixed polynomial, which TapeOp::kPolynomial stands for.
  bool is_polynomial_;
  Graph graph_;
  Translation method_nodes_;
  std::optional<Translation> formula_nodes_;
  /// The parameters of both, and the degree.
  std::map<std::string, Term> constants_;
  /// The same as numbers.
  Parameters values_;
  /// The state from first_kept_ on.
  std::vector<Method::Kept> remembered_;
  /// For each point, the highest derivative of f that was taken there, and the results.
  std::map<ValueId, std::pair<int, Jet>> evaluated_;
};

}  // namespace

Iteration lower(const Method& method, std::shared_ptr<const Formula> formula,
                const Parameters& parameters, const std::optional<PixelParameter>& pixel) {
  check_fit(method, *formula);
  if (pixel && formula->has_equations && formula->parameters.contains(pixel->name)) {
    throw InputError(
        formatted("The parameters of a system are real, so {} has no plane.", pixel->name));
  }
  Iteration iteration = Lowering(method, *formula, parameters, pixel).run();
  iteration.formula = std::move(formula);
  for (const Ball& slot : iteration.slots(FLINT_BITS)) {
    if (acb_is_finite(slot.get()) == 0) {
      throw InputError(
          "A constant part of the step has no value: it divides by zero, or the like.");
    }
  }
  return iteration;
}

}  // namespace basins
