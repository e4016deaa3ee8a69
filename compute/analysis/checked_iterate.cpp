#include "compute/analysis/checked_iterate.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace basins {
namespace {

/// Seventeen digits take 57 bits. The rest allow for the twin's being only an estimate.
constexpr double kRightBits = 72;

Ball midpoint(const Ball& ball) {
  Ball middle;
  acb_get_mid(middle.get(), ball.get());
  return middle;
}

/// The ball's upper right corner, as an exact point.
Ball corner(const Ball& ball, slong bits) {
  Ball point;
  arb_get_ubound_arf(arb_midref(acb_realref(point.get())), acb_realref(ball.get()), bits);
  arb_get_ubound_arf(arb_midref(acb_imagref(point.get())), acb_imagref(ball.get()), bits);
  return point;
}

Ball real_ball(const arb_struct* part) {
  Ball ball;
  acb_set_arb(ball.get(), part);
  return ball;
}

/// log2 of a bound on the difference of any two points of the balls.
double log2_disagreement(const Ball& a, const Ball& b) {
  constexpr slong kRoughBits = 30;
  const Ball difference = subtract(a, b, kRoughBits);
  if (acb_is_finite(difference.get()) == 0) {
    return std::numeric_limits<double>::infinity();
  }
  Ball bound;
  acb_get_abs_ubound_arf(arb_midref(acb_realref(bound.get())), difference.get(), kRoughBits);
  return bound.log2_abs();
}

/// Whether the value has enough right bits to tell that it is not zero.
bool is_resolved(const Ball& value, const Ball& twin) {
  constexpr double kFewBits = 40;
  return log2_disagreement(value, twin) + kFewBits < value.log2_abs();
}

/// Checks one part of an iterate, and clears it if it is zero. False if it needs more bits.
bool settle(arb_struct* part, arb_struct* twin, double log2_negligible) {
  const Ball value = real_ball(part);
  const double log2_error = log2_disagreement(value, real_ball(twin));
  if (std::isfinite(value.log2_abs()) && log2_error + kRightBits <= value.log2_abs()) {
    return true;
  }
  if (log2_error > log2_negligible) {
    return false;
  }
  arb_zero(part);
  arb_zero(twin);
  return true;
}

}  // namespace

CheckedIterate::CheckedIterate(const Polynomial& polynomial, const Ball& start, slong bits,
                               double zero_bits)
    : polynomial_(polynomial),
      bits_(bits),
      zero_bits_(zero_bits),
      z_(midpoint(start)),
      twin_(corner(start, bits)) {
  evaluate();
}

double CheckedIterate::log2_error() const {
  return log2_disagreement(z_, twin_);
}

void CheckedIterate::evaluate() {
  value_ = polynomial_.evaluate(z_, bits_);
  twin_value_ = polynomial_.evaluate(twin_, bits_);
  const bool is_sharp =
      static_cast<double>(bits_) > zero_bits_ && log2_error() <= z_.log2_abs() - zero_bits_;
  const auto vanishes = [&](const Ball& value, const Ball& twin) {
    return is_sharp || (acb_is_zero(value.get()) != 0 && acb_is_zero(twin.get()) != 0);
  };
  if (!is_resolved(value_.f, twin_value_.f)) {
    slope_ = vanishes(value_.f, twin_value_.f) ? Slope::kAtRoot : Slope::kInDoubt;
  } else if (!is_resolved(value_.derivative, twin_value_.derivative)) {
    slope_ = vanishes(value_.derivative, twin_value_.derivative) ? Slope::kAtPole : Slope::kInDoubt;
  } else {
    slope_ = Slope::kRegular;
  }
}

bool CheckedIterate::advance() {
  if (slope_ != Slope::kRegular) {
    return slope_ == Slope::kAtRoot;
  }
  const auto after_step = [&](const Ball& z, const Polynomial::Value& value) {
    return subtract(z, divide(value.f, value.derivative, bits_), bits_);
  };
  Ball next = after_step(z_, value_);
  Ball twin = after_step(twin_, twin_value_);
  const double log2_negligible = std::max(z_.log2_abs(), next.log2_abs()) - zero_bits_;
  if (acb_is_finite(next.get()) == 0 ||
      !settle(acb_realref(next.get()), acb_realref(twin.get()), log2_negligible) ||
      !settle(acb_imagref(next.get()), acb_imagref(twin.get()), log2_negligible)) {
    return false;
  }
  z_ = midpoint(next);
  twin_ = corner(twin, bits_);
  evaluate();
  return true;
}

}  // namespace basins
