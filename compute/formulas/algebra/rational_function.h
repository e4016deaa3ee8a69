#pragma once

#include <flint/fmpz_mpoly_q.h>

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "base/decimal.h"

namespace basins {

/// An exact rational function of z and of further unknowns, in lowest terms. FLINT has these only
/// over the rationals, so i is an unknown too, until with_i_squared_resolved() or terms(). An
/// operation throws TooLarge rather than take many seconds.
class RationalFunction {
 public:
  struct TooLarge {};

  /// The powers of z, and then of the other unknowns.
  using Monomial = std::vector<std::int64_t>;

  /// 0, among functions of z and so many other unknowns. The others are made from it.
  explicit RationalFunction(int unknowns);
  RationalFunction(const RationalFunction& other);
  RationalFunction& operator=(RationalFunction other) noexcept;
  ~RationalFunction();

  [[nodiscard]] RationalFunction number(const DecimalComplex& value) const;
  [[nodiscard]] RationalFunction z() const;
  [[nodiscard]] RationalFunction unknown(int index) const;

  friend RationalFunction operator+(const RationalFunction& a, const RationalFunction& b);
  friend RationalFunction operator-(const RationalFunction& a, const RationalFunction& b);
  friend RationalFunction operator*(const RationalFunction& a, const RationalFunction& b);
  /// `b` must not be 0.
  friend RationalFunction operator/(const RationalFunction& a, const RationalFunction& b);
  [[nodiscard]] RationalFunction power(std::int64_t exponent) const;
  /// By z.
  [[nodiscard]] RationalFunction derivative() const;
  /// With `point` in place of z. Empty at a pole.
  [[nodiscard]] std::optional<RationalFunction> at(const RationalFunction& point) const;
  /// The same function, without a higher power of i in any square-free part. So (z - i)(z + i)
  /// becomes z^2 + 1, and (z - i)^3 stays a cube.
  [[nodiscard]] RationalFunction with_i_squared_resolved() const;

  [[nodiscard]] bool is_zero() const;
  [[nodiscard]] bool varies() const { return numerator().degree() + denominator().degree() > 0; }
  [[nodiscard]] std::optional<std::int64_t> as_whole_number() const;
  [[nodiscard]] RationalFunction numerator() const;
  [[nodiscard]] RationalFunction denominator() const;

  // These are of the numerator.
  /// In z.
  [[nodiscard]] std::int64_t degree() const;
  [[nodiscard]] RationalFunction coefficient(std::int64_t power) const;
  [[nodiscard]] RationalFunction common_factor(const RationalFunction& other) const;
  /// The irreducible ones that hold z, once each, by rising degree.
  [[nodiscard]] std::vector<RationalFunction> factors() const;
  /// Those that are not 0, all times one power of ten that makes the greatest about 1.
  [[nodiscard]] std::map<Monomial, DecimalComplex> terms() const;

  enum class Orbit : std::uint8_t { kFree, kPeriodic, kThroughPole };
  /// What this function, as a map, does with the zeros of `polynomial` within a few steps, whatever
  /// the other unknowns are. It is tested at one arbitrary value of those, modulo a large prime.
  [[nodiscard]] Orbit orbit_of_zeros(const RationalFunction& polynomial) const;

 private:
  struct Ring;

  explicit RationalFunction(std::shared_ptr<const Ring> ring);
  [[nodiscard]] const fmpz_mpoly_ctx_struct* context() const;
  [[nodiscard]] RationalFunction from(const fmpz_mpoly_struct& polynomial) const;
  [[nodiscard]] RationalFunction combined(const RationalFunction& other,
                                          decltype(fmpz_mpoly_q_add)* operation) const;
  [[nodiscard]] RationalFunction numerator_at(const RationalFunction& point,
                                              std::int64_t padded_degree) const;
  [[nodiscard]] RationalFunction numerator_resolved() const;

  std::shared_ptr<const Ring> ring_;
  fmpz_mpoly_q_struct value_{};
};

}  // namespace basins
