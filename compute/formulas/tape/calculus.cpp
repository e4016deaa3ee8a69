#include "compute/formulas/tape/calculus.h"

#include <algorithm>
#include <functional>
#include <stdexcept>

namespace basins {
namespace {

constexpr std::complex<double> kI(0, 1);

double binomial(int n, int k) {
  double value = 1;
  for (int j = 1; j <= k; ++j) {
    value = value * (n - k + j) / j;
  }
  return value;
}

/// operation(x) = factor * basic(ix), also on the cuts.
struct Rotation {
  Operation operation;
  std::complex<double> factor;
  Operation basic;
};

constexpr auto kRotations = std::to_array<Rotation>({
    {Operation::kSinh, -kI, Operation::kSin},
    {Operation::kCosh, 1, Operation::kCos},
    {Operation::kTanh, -kI, Operation::kTan},
    {Operation::kCoth, kI, Operation::kCot},
    {Operation::kSech, 1, Operation::kSec},
    {Operation::kCsch, kI, Operation::kCsc},
    {Operation::kAsin, -kI, Operation::kAsinh},
    {Operation::kAtan, -kI, Operation::kAtanh},
});

bool is_constant(const Jet& jet) {
  return jet[0].is_constant() &&
         std::all_of(jet.begin() + 1, jet.end(), std::mem_fn(&Term::is_zero));
}

template <class Change>
Jet termwise(Jet jet, const Change& change) {
  std::ranges::transform(jet, jet.begin(), change);
  return jet;
}

Jet constant(std::complex<double> whole) {
  return {Term::exactly(whole)};
}

}  // namespace

Jet Calculus::apply(Operation operation, const Jet& a, const Jet& b) {
  switch (operation) {
    case Operation::kI:
      return constant(kI);
    case Operation::kPi:
    case Operation::kE:
      return {graph_.fold(operation)};
    case Operation::kAdd:
      return sum(a, b);
    case Operation::kSubtract:
      return sum(a, scaled(Term::exactly(-1), b));
    case Operation::kNegate:
      return scaled(Term::exactly(-1), a);
    case Operation::kMultiply:
      return product(a, b);
    case Operation::kDivide:
      return quotient(a, b);
    case Operation::kPower:
      return power(a, b);
    case Operation::kWhere:
      return termwise(a, [&](const Term& term) { return graph_.where(term, b[0]); });
    default:
      break;
  }
  if (is_constant(a)) {
    return {graph_.fold(operation, a[0])};
  }
  return is_analytic(operation) ? function(operation, within_domain(operation, a))
                                : real_function(operation, a);
}

Jet Calculus::real_function(Operation operation, const Jet& x) {
  const auto part = [&](Term (Graph::*of)(const Term&), const Jet& whole) {
    return termwise(whole, std::bind_front(of, &graph_));
  };
  switch (operation) {
    case Operation::kConjugate:
      return part(&Graph::conjugate, x);
    case Operation::kRealPart:
      return part(&Graph::real_part, x);
    case Operation::kImaginaryPart:
      return part(&Graph::imaginary_part, x);
    case Operation::kAbs:
      if (is_real(x[0])) {
        // This way a ball about 0 gets all the slopes from -1 to 1.
        return termwise(x, [&](const Term& term) {
          return graph_.subtract(graph_.where(term, x[0]),
                                 graph_.where(term, graph_.times(-1, x[0])));
        });
      }
      return function(Operation::kSqrt,
                      part(&Graph::real_part, product(x, part(&Graph::conjugate, x))));
    default:
      return part(&Graph::imaginary_part, function(Operation::kLog, x));
  }
}

bool Calculus::is_real(const Term& x) const {
  return field_ == Field::kReal || (x.varying && graph_[*x.varying].op == TapeOp::kRealPart &&
                                    !x.scale.opaque && x.scale.exact.imag() == 0);
}

Jet Calculus::within_domain(Operation operation, Jet x) {
  if (field_ == Field::kComplex) {
    return x;
  }
  const Term one = Term::exactly(1);
  Term room = x[0];
  if (operation == Operation::kAsin || operation == Operation::kAcos ||
      operation == Operation::kAtanh) {
    room = graph_.subtract(one, graph_.multiply(x[0], x[0]));
  } else if (operation == Operation::kAcosh) {
    room = graph_.subtract(x[0], one);
  } else if (operation != Operation::kLog && operation != Operation::kSqrt) {
    return x;
  }
  x[0] = graph_.divide(x[0], graph_.where(one, room));
  return x;
}

Jet Calculus::whole_power(const Jet& base, std::int64_t exponent) {
  if (is_constant(base)) {
    return {graph_.fold(Operation::kPower, base[0], Term::exactly(static_cast<double>(exponent)))};
  }
  // The smallest power first, so that each of the others takes one multiplication.
  const int last =
      exponent < 0 ? order_ : static_cast<int>(std::min<std::int64_t>(order_, exponent));
  Jet own;
  for (int index = 0; index <= last; ++index) {
    const int k = exponent < 0 ? index : last - index;
    own[k] = graph_.power(base[0], exponent - k);
    for (int lower = 0; lower < k; ++lower) {
      own[k] = graph_.times(static_cast<double>(exponent - lower), own[k]);
    }
  }
  return chain(own, base);
}

Jet Calculus::sum(const Jet& a, const Jet& b) {
  Jet result;
  for (int k = 0; k <= order_; ++k) {
    result[k] = graph_.add(a[k], b[k]);
  }
  return result;
}

Jet Calculus::scaled(const Term& factor, const Jet& a) {
  return termwise(a, [&](const Term& term) { return graph_.multiply(factor, term); });
}

Jet Calculus::product(const Jet& a, const Jet& b) {
  Jet result;
  for (int k = 0; k <= order_; ++k) {
    for (int j = 0; j <= k; ++j) {
      const Term term = graph_.times(binomial(k, j), graph_.multiply(a[k - j], b[j]));
      result[k] = graph_.add(result[k], term);
    }
  }
  return result;
}

Jet Calculus::quotient(const Jet& a, const Jet& b) {
  // p sin(qx) / (rx) is (pq/r) sinc(qx), which is accurate near 0.
  const auto angle = a[0].varying ? angles_.find(*a[0].varying) : angles_.end();
  if (angle != angles_.end() && angle->second[0].varying == b[0].varying) {
    const Term ratio = graph_.divide({angle->second[0].scale}, {b[0].scale});
    const Term factor = graph_.multiply({a[0].scale}, ratio);
    return scaled(factor,
                  chain(own_derivatives(Operation::kSinc, angle->second[0]), angle->second));
  }
  Jet result;
  for (int k = 0; k <= order_; ++k) {
    Term numerator = a[k];
    for (int j = 1; j <= k; ++j) {
      const Term term = graph_.times(binomial(k, j), graph_.multiply(b[j], result[k - j]));
      numerator = graph_.subtract(numerator, term);
    }
    result[k] = graph_.divide(numerator, b[0]);
  }
  return result;
}

Jet Calculus::power(const Jet& base, const Jet& exponent) {
  if (is_constant(base) && is_constant(exponent)) {
    return {graph_.fold(Operation::kPower, base[0], exponent[0])};
  }
  if (!is_constant(exponent)) {
    const Jet logarithm = is_constant(base)
                              ? Jet{graph_.fold(Operation::kLog, base[0])}
                              : function(Operation::kLog, within_domain(Operation::kLog, base));
    return function(Operation::kExp, product(exponent, logarithm));
  }
  const Term logarithm = graph_.function(TapeOp::kLog, within_domain(Operation::kLog, base)[0]);
  Jet own{graph_.function(TapeOp::kExp, graph_.multiply(exponent[0], logarithm))};
  for (int k = 0; k < order_; ++k) {
    const Term factor = graph_.subtract(exponent[0], Term::exactly(k));
    own[k + 1] = graph_.multiply(factor, graph_.divide(own[k], base[0]));
  }
  return chain(own, base);
}

Jet Calculus::function(Operation operation, const Jet& x) {
  const Operation wanted = operation == Operation::kAcos ? Operation::kAsin : operation;
  const auto* rotation = std::ranges::find(kRotations, wanted, &Rotation::operation);
  if (rotation == kRotations.end()) {
    return basic_function(operation, x);
  }
  const Jet rotated = basic_function(rotation->basic, scaled(Term::exactly(kI), x));
  if (operation != Operation::kAcos) {
    return scaled(Term::exactly(rotation->factor), rotated);
  }
  const Term right_angle = graph_.divide(graph_.fold(Operation::kPi), Term::exactly(2));
  return sum({right_angle}, scaled(Term::exactly(-rotation->factor), rotated));
}

Jet Calculus::basic_function(Operation operation, const Jet& x) {
  if (operation == Operation::kSec || operation == Operation::kCsc) {
    const Operation inverse = operation == Operation::kSec ? Operation::kCos : Operation::kSin;
    return quotient(constant(1), chain(own_derivatives(inverse, x[0]), x));
  }
  const Jet own = own_derivatives(operation, x[0]);
  if (operation == Operation::kSin && x[0].varying) {
    angles_.emplace(*own[0].varying, x);
  }
  return chain(own, x);
}

/// Faà di Bruno's formula: the n-th derivative is the sum of g^(k) B(n, k), with Bell's polynomials
/// B(n, k) = sum of C(n - 1, j - 1) x^(j) B(n - j, k - 1).
Jet Calculus::chain(const Jet& g, const Jet& x) {
  std::array<Jet, kMaxDerivative + 1> bell{constant(1)};
  Jet result{g[0]};
  for (int n = 1; n <= order_; ++n) {
    for (int k = 1; k <= n; ++k) {
      for (int j = 1; j <= n - k + 1; ++j) {
        const Term term = graph_.multiply(x[j], bell[n - j][k - 1]);
        bell[n][k] = graph_.add(bell[n][k], graph_.times(binomial(n - 1, j - 1), term));
      }
      result[n] = graph_.add(result[n], graph_.multiply(g[k], bell[n][k]));
    }
  }
  return result;
}

template <class Next>
Jet Calculus::by_recurrence(Jet known, int count, const Next& next) {
  for (int k = count; k <= order_; ++k) {
    known[k] = next(known, k);
  }
  return known;
}

Jet Calculus::own_derivatives(Operation operation, const Term& x) {
  Graph& g = graph_;
  const Term one = Term::exactly(1);
  const auto sine = [&] { return g.function(TapeOp::kSin, x); };
  const auto cosine = [&] { return g.function(TapeOp::kSin, x, 1); };
  const auto harmonic = [&](const Jet& y, int k) { return g.times(-1, y[k - 2]); };
  switch (operation) {
    case Operation::kExp:
      return by_recurrence({g.function(TapeOp::kExp, x)}, 1,
                           [](const Jet& y, int) { return y[0]; });
    case Operation::kLog:
      return by_recurrence(
          {g.function(TapeOp::kLog, x), g.reciprocal(x)}, 2,
          [&](const Jet& y, int k) { return g.times(1 - k, g.multiply(y[k - 1], y[1])); });
    case Operation::kSqrt: {
      const Term root = g.function(TapeOp::kSqrt, x);
      return by_recurrence({root, g.reciprocal(g.times(2, root))}, 2, [&](const Jet& y, int k) {
        return g.times(6 - 4 * k, g.multiply(g.multiply(y[1], y[1]), y[k - 1]));
      });
    }
    case Operation::kSin:
      return by_recurrence({sine(), cosine()}, 2, harmonic);
    case Operation::kCos:
      return by_recurrence({cosine(), g.times(-1, sine())}, 2, harmonic);
    case Operation::kTan:
      return tangent(sine(), cosine(), 1);
    case Operation::kCot:
      return tangent(cosine(), sine(), -1);
    case Operation::kAsinh: {
      const Term value = g.function(TapeOp::kAsinh, x);
      return inverse_hyperbolic(value, x, g.function(TapeOp::kSqrt, g.add(one, g.multiply(x, x))));
    }
    case Operation::kAcosh: {
      const Term above = g.function(TapeOp::kSqrt, g.add(x, one));
      const Term root = g.multiply(above, g.function(TapeOp::kSqrt, g.subtract(x, one)));
      return inverse_hyperbolic(g.function(TapeOp::kLog, g.add(x, root)), x, root);
    }
    case Operation::kAtanh: {
      // From (1 - x^2) y' = 1.
      const Term first = g.reciprocal(g.subtract(one, g.multiply(x, x)));
      return by_recurrence({g.function(TapeOp::kAtanh, x), first}, 2, [&](const Jet& y, int k) {
        return g.multiply(first, g.add(g.times(2 * (k - 1), g.multiply(x, y[k - 1])),
                                       g.times((k - 1) * (k - 2), y[k - 2])));
      });
    }
    case Operation::kSinc:
      return by_recurrence({}, 0,
                           [&](const Jet&, int k) { return g.function(TapeOp::kSinc, x, k); });
    default:
      throw std::logic_error("a function has no rule of differentiation");
  }
}

/// tan and cot, whose derivative is sign / denominator^2, and also sign (1 + y^2).
Jet Calculus::tangent(const Term& numerator, const Term& denominator, double sign) {
  const Term value = graph_.divide(numerator, denominator);
  const Term inverse = graph_.reciprocal(denominator);
  const Term first = graph_.times(sign, graph_.multiply(inverse, inverse));
  return by_recurrence({value, first}, 2, [&](const Jet& y, int k) {
    Term total;
    for (int j = 0; 2 * j < k; ++j) {
      const double count = (2 * j + 1 == k ? 1 : 2) * binomial(k - 1, j);
      total = graph_.add(total, graph_.times(sign * count, graph_.multiply(y[j], y[k - 1 - j])));
    }
    return total;
  });
}

/// asinh and acosh, whose derivative is 1 / root. So root^2 y'' + x y' = 0.
Jet Calculus::inverse_hyperbolic(const Term& value, const Term& x, const Term& root) {
  return by_recurrence({value, graph_.reciprocal(root)}, 2, [&](const Jet& y, int k) {
    const Term rest = graph_.add(graph_.times(3 - 2 * k, graph_.multiply(x, y[k - 1])),
                                 graph_.times(-(k - 2) * (k - 2), y[k - 2]));
    return graph_.multiply(graph_.multiply(y[1], y[1]), rest);
  });
}

}  // namespace basins
