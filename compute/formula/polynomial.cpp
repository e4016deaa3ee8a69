#include "compute/formula/polynomial.h"

#include <utility>

namespace basins {
namespace {

/// Each product of complex balls can widen them by half a bit.
slong with_guard_bits(slong bits, std::span<const Factor> factors) {
  constexpr slong kGuardBits = 16;
  return bits + kGuardBits + std::ssize(factors) / 2;
}

Polynomial::Value evaluate_factor(const Factor& factor, const Ball& z, slong bits) {
  Polynomial::Value value;
  acb_poly_evaluate2_rectangular(value.f.get(), value.derivative.get(), factor.to_balls(bits).get(),
                                 z.get(), bits);
  if (factor.multiplicity() > 1) {
    Ball lower_power;
    acb_pow_ui(lower_power.get(), value.f.get(), factor.multiplicity() - 1, bits);
    value.f = multiply(value.f, lower_power, bits);
    value.derivative = multiply(value.derivative, lower_power, bits);
    acb_mul_si(value.derivative.get(), value.derivative.get(), factor.multiplicity(), bits);
  }
  return value;
}

}  // namespace

Polynomial::Polynomial(std::vector<Factor> factors)
    : factors_(std::make_shared<const std::vector<Factor>>(std::move(factors))) {}

std::span<const Factor> Polynomial::factors() const {
  return factors_ ? std::span(*factors_) : std::span<const Factor>();
}

int Polynomial::degree() const {
  int total = 0;
  for (const Factor& factor : factors()) {
    total += factor.degree() * factor.multiplicity();
  }
  return total;
}

Ball Polynomial::leading_coefficient(slong bits) const {
  bits = with_guard_bits(bits, factors());
  Ball product(1.0);
  for (const Factor& factor : factors()) {
    Ball leading = factor.to_balls(bits).coefficient(factor.degree());
    acb_pow_ui(leading.get(), leading.get(), factor.multiplicity(), bits);
    product = multiply(product, leading, bits);
  }
  return product;
}

std::vector<Ball> Polynomial::coefficients(slong bits) const {
  const BallPolynomial product = ball_product(factors(), with_guard_bits(bits, factors()));
  std::vector<Ball> coefficients;
  for (int power = 0; power <= product.degree(); ++power) {
    coefficients.push_back(product.coefficient(power));
  }
  return coefficients;
}

Polynomial::Value Polynomial::evaluate(const Ball& z, slong bits) const {
  bits = with_guard_bits(bits, factors());
  Value total{Ball(1.0), Ball()};
  for (const Factor& factor : factors()) {
    const Value value = evaluate_factor(factor, z, bits);
    total.derivative = add(multiply(total.derivative, value.f, bits),
                           multiply(total.f, value.derivative, bits), bits);
    total.f = multiply(total.f, value.f, bits);
  }
  return total;
}

}  // namespace basins
