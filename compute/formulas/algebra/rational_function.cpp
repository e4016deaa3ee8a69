#include "compute/formulas/algebra/rational_function.h"

#include <flint/fmpz_mpoly_factor.h>
#include <flint/nmod.h>
#include <flint/nmod_poly.h>
#include <flint/nmod_poly_factor.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <utility>

#include "base/invariant.h"

namespace basins {
namespace {

constexpr slong kIndexOfZ = 0;
constexpr slong kIndexOfI = 1;
constexpr slong kIndexOfFirstUnknown = 2;

/// One of FLINT's structs, which `clear` frees.
template <class Struct>
class Owned {
 public:
  template <class Init, class Clear>
  Owned(const Init& init, Clear clear) : owner_(&value_, std::move(clear)) {
    init(&value_);
  }

  [[nodiscard]] Struct* get() const { return owner_.get(); }
  Struct* operator->() const { return get(); }

 private:
  Struct value_{};
  std::shared_ptr<Struct> owner_;
};

class Factorisation : public Owned<fmpz_mpoly_factor_struct> {
 public:
  Factorisation(decltype(fmpz_mpoly_factor)* method, const fmpz_mpoly_struct& polynomial,
                const fmpz_mpoly_ctx_struct* context)
      : Owned([&](auto* own) { fmpz_mpoly_factor_init(own, context); },
              [context](auto* own) { fmpz_mpoly_factor_clear(own, context); }) {
    if (method(get(), &polynomial, context) == 0) {
      throw RationalFunction::TooLarge();
    }
  }
};

/// A polynomial in z, modulo a prime.
class ModularPolynomial : public Owned<nmod_poly_struct> {
 public:
  ModularPolynomial()
      : Owned([](auto* own) { nmod_poly_init(own, (ulong{1} << 61) - 1); }, nmod_poly_clear) {}

  /// Every other unknown gets a fixed value.
  ModularPolynomial(const fmpz_mpoly_struct& polynomial, const fmpz_mpoly_ctx_struct* context)
      : ModularPolynomial() {
    const nmod_t modulus = get()->mod;
    std::vector<ulong> powers(fmpz_mpoly_ctx_nvars(context));
    for (slong k = 0; k < polynomial.length; ++k) {
      fmpz_mpoly_get_term_exp_ui(powers.data(), &polynomial, k, context);
      ulong term = fmpz_fdiv_ui(polynomial.coeffs + k, modulus.n);
      ulong value = 0x1234'5678'9abc'def1;
      for (std::size_t unknown = kIndexOfI; unknown < powers.size(); ++unknown) {
        value = nmod_add(nmod_mul(value, value, modulus), 0x0fed'cba9'8765'4321, modulus);
        term = nmod_mul(term, nmod_pow_ui(value, powers[unknown], modulus), modulus);
      }
      const auto power = static_cast<slong>(powers[kIndexOfZ]);
      nmod_poly_set_coeff_ui(get(), power,
                             nmod_add(nmod_poly_get_coeff_ui(get(), power), term, modulus));
    }
  }
};

bool is_square_free(const ModularPolynomial& polynomial) {
  return nmod_poly_is_squarefree(polynomial.get()) != 0;
}

/// In machine words, about.
double words_of(const fmpz_mpoly_struct& polynomial) {
  const slong words_of_term = 1 + std::abs(fmpz_mpoly_max_bits(&polynomial)) / FLINT_BITS;
  return static_cast<double>(polynomial.length * words_of_term);
}

/// Term by term, or else as one long number that has room for every monomial.
double work_of_product(const fmpz_mpoly_struct& a, const fmpz_mpoly_struct& b,
                       const fmpz_mpoly_ctx_struct* context) {
  constexpr double kWorkOfLongWord = 100;
  double dense = kWorkOfLongWord * (words_of(a) / static_cast<double>(a.length + 1) +
                                    words_of(b) / static_cast<double>(b.length + 1));
  for (slong k = 0; k < fmpz_mpoly_ctx_nvars(context); ++k) {
    dense *= static_cast<double>(1 + fmpz_mpoly_degree_si(&a, k, context) +
                                 fmpz_mpoly_degree_si(&b, k, context));
  }
  return std::min(words_of(a) * words_of(b), std::abs(dense));
}

}  // namespace

struct RationalFunction::Ring : Owned<fmpz_mpoly_ctx_struct> {
  explicit Ring(slong variables)
      : Owned([&](auto* own) { fmpz_mpoly_ctx_init(own, variables, ORD_LEX); },
              fmpz_mpoly_ctx_clear) {}
};

RationalFunction::RationalFunction(int unknowns)
    : RationalFunction(std::make_shared<const Ring>(kIndexOfFirstUnknown + unknowns)) {}

RationalFunction::RationalFunction(std::shared_ptr<const Ring> ring) : ring_(std::move(ring)) {
  fmpz_mpoly_q_init(&value_, context());
}

RationalFunction::RationalFunction(const RationalFunction& other) : RationalFunction(other.ring_) {
  fmpz_mpoly_q_set(&value_, &other.value_, context());
}

RationalFunction& RationalFunction::operator=(RationalFunction other) noexcept {
  std::swap(ring_, other.ring_);
  std::swap(value_, other.value_);
  return *this;
}

RationalFunction::~RationalFunction() {
  fmpz_mpoly_q_clear(&value_, context());
}

const fmpz_mpoly_ctx_struct* RationalFunction::context() const {
  return ring_->get();
}

RationalFunction RationalFunction::from(const fmpz_mpoly_struct& polynomial) const {
  RationalFunction result(ring_);
  fmpz_mpoly_set(&result.value_.num, &polynomial, context());
  return result;
}

RationalFunction RationalFunction::number(const DecimalComplex& value) const {
  const auto real = [&](const Decimal& part) {
    RationalFunction mantissa(ring_);
    RationalFunction ten(ring_);
    fmpz_mpoly_q_set_fmpz(&mantissa.value_, part.mantissa(), context());
    fmpz_mpoly_q_set_si(&ten.value_, 10, context());
    return mantissa * ten.power(part.exponent());
  };
  return real(value.re) + real(value.im) * unknown(kIndexOfI - kIndexOfFirstUnknown);
}

RationalFunction RationalFunction::z() const {
  return unknown(kIndexOfZ - kIndexOfFirstUnknown);
}

RationalFunction RationalFunction::unknown(int index) const {
  RationalFunction result(ring_);
  fmpz_mpoly_q_gen(&result.value_, kIndexOfFirstUnknown + index, context());
  return result;
}

RationalFunction RationalFunction::combined(const RationalFunction& other,
                                            decltype(fmpz_mpoly_q_add)* operation) const {
  constexpr double kMostWords = 2e6;
  constexpr slong kHighestPower = 4'000'000;
  const auto check_product = [&](const fmpz_mpoly_struct& a, const fmpz_mpoly_struct& b) {
    constexpr double kMostWork = 1e9;
    if (work_of_product(a, b, context()) > kMostWork) {
      throw TooLarge();
    }
  };
  for (const fmpz_mpoly_struct* own : {&value_.num, &value_.den}) {
    check_product(*own, other.value_.den);
  }
  check_product(operation == fmpz_mpoly_q_mul ? value_.num : value_.den, other.value_.num);
  RationalFunction result(ring_);
  operation(&result.value_, &value_, &other.value_, context());
  for (const fmpz_mpoly_struct* part : {&result.value_.num, &result.value_.den}) {
    if (words_of(*part) > kMostWords ||
        fmpz_mpoly_total_degree_si(part, context()) > kHighestPower) {
      throw TooLarge();
    }
  }
  return result;
}

RationalFunction operator+(const RationalFunction& a, const RationalFunction& b) {
  return a.combined(b, fmpz_mpoly_q_add);
}

RationalFunction operator-(const RationalFunction& a, const RationalFunction& b) {
  return a.combined(b, fmpz_mpoly_q_sub);
}

RationalFunction operator*(const RationalFunction& a, const RationalFunction& b) {
  return a.combined(b, fmpz_mpoly_q_mul);
}

RationalFunction operator/(const RationalFunction& a, const RationalFunction& b) {
  BASINS_INVARIANT(!b.is_zero());
  return a.combined(b, fmpz_mpoly_q_div);
}

RationalFunction RationalFunction::power(std::int64_t exponent) const {
  RationalFunction one(ring_);
  fmpz_mpoly_q_one(&one.value_, context());
  RationalFunction result = one;
  RationalFunction square = *this;
  for (std::int64_t rest = std::abs(exponent); rest > 0; rest /= 2) {
    result = rest % 2 == 1 ? result * square : result;
    square = rest > 1 ? square * square : square;
  }
  return exponent < 0 ? one / result : result;
}

RationalFunction RationalFunction::derivative() const {
  const auto slope = [&](RationalFunction polynomial) {
    fmpz_mpoly_derivative(&polynomial.value_.num, &polynomial.value_.num, kIndexOfZ, context());
    return polynomial;
  };
  const RationalFunction above = numerator();
  const RationalFunction below = denominator();
  return (slope(above) * below - above * slope(below)) / below / below;
}

/// Times the point's denominator to the padded degree, so that only polynomials are multiplied.
RationalFunction RationalFunction::numerator_at(const RationalFunction& point,
                                                std::int64_t padded_degree) const {
  RationalFunction sum(ring_);
  RationalFunction rest = numerator();
  RationalFunction padding = point.denominator().power(0);
  std::int64_t reached = padded_degree;
  while (!rest.is_zero()) {
    const std::int64_t power = rest.degree();
    const RationalFunction leading = rest.coefficient(power);
    rest = rest - leading * z().power(power);
    padding = padding * point.denominator().power(reached - power);
    sum = sum * point.numerator().power(reached - power) + leading * padding;
    reached = power;
  }
  return sum * point.numerator().power(reached);
}

std::optional<RationalFunction> RationalFunction::at(const RationalFunction& point) const {
  const std::int64_t padded_degree = std::max(degree(), denominator().degree());
  const RationalFunction below = denominator().numerator_at(point, padded_degree);
  return below.is_zero() ? std::nullopt : std::optional(numerator_at(point, padded_degree) / below);
}

RationalFunction RationalFunction::numerator_resolved() const {
  if (fmpz_mpoly_degree_si(&value_.num, kIndexOfI, context()) < 2) {
    return numerator();
  }
  const RationalFunction i = number({{}, Decimal(1.0)});
  const auto resolved = [&](const RationalFunction& polynomial) {
    const RationalFunction zero = i * i + i.power(0);
    RationalFunction quotient(ring_);
    RationalFunction rest(ring_);
    fmpz_mpoly_divrem(&quotient.value_.num, &rest.value_.num, &polynomial.value_.num,
                      &zero.value_.num, context());
    return rest;
  };
  if (is_square_free(ModularPolynomial(value_.num, context()))) {
    return resolved(*this);
  }
  const Factorisation parts(fmpz_mpoly_factor_squarefree, value_.num, context());
  // Parts of one multiplicity are resolved together.
  std::map<slong, RationalFunction> by_multiplicity;
  for (slong k = 0; k < parts->num; ++k) {
    RationalFunction& part =
        by_multiplicity.try_emplace(fmpz_get_si(parts->exp + k), i.power(0)).first->second;
    part = part * from(parts->poly[k]);
  }
  RationalFunction result = number({Decimal(parts->constant, 0), {}});
  for (const auto& [multiplicity, part] : by_multiplicity) {
    result = result * resolved(part).power(multiplicity);
  }
  return result;
}

RationalFunction RationalFunction::with_i_squared_resolved() const {
  const RationalFunction below = denominator().numerator_resolved();
  return below.is_zero() ? *this : numerator_resolved() / below;
}

bool RationalFunction::is_zero() const {
  return fmpz_mpoly_q_is_zero(&value_, context()) != 0;
}

std::optional<std::int64_t> RationalFunction::as_whole_number() const {
  if (is_zero()) {
    return 0;
  }
  const bool is_whole =
      fmpz_mpoly_q_is_fmpz(&value_, context()) != 0 && fmpz_fits_si(value_.num.coeffs) != 0;
  return is_whole ? std::optional(fmpz_get_si(value_.num.coeffs)) : std::nullopt;
}

RationalFunction RationalFunction::numerator() const {
  return from(value_.num);
}

RationalFunction RationalFunction::denominator() const {
  return from(value_.den);
}

std::int64_t RationalFunction::degree() const {
  return std::max<slong>(fmpz_mpoly_degree_si(&value_.num, kIndexOfZ, context()), 0);
}

RationalFunction RationalFunction::coefficient(std::int64_t power) const {
  RationalFunction result(ring_);
  const auto exponent = static_cast<ulong>(power);
  fmpz_mpoly_get_coeff_vars_ui(&result.value_.num, &value_.num, &kIndexOfZ, &exponent, 1,
                               context());
  return result;
}

RationalFunction RationalFunction::common_factor(const RationalFunction& other) const {
  RationalFunction result(ring_);
  if (fmpz_mpoly_gcd(&result.value_.num, &value_.num, &other.value_.num, context()) == 0) {
    throw TooLarge();
  }
  return result;
}

std::vector<RationalFunction> RationalFunction::factors() const {
  const Factorisation all(fmpz_mpoly_factor, value_.num, context());
  std::vector<RationalFunction> varying;
  for (slong k = 0; k < all->num; ++k) {
    if (const RationalFunction factor = from(all->poly[k]); factor.varies()) {
      varying.push_back(factor);
    }
  }
  std::ranges::sort(varying, [&](const RationalFunction& a, const RationalFunction& b) {
    return a.degree() != b.degree() ? a.degree() < b.degree()
                                    : fmpz_mpoly_cmp(&a.value_.num, &b.value_.num, context()) < 0;
  });
  return varying;
}

std::map<RationalFunction::Monomial, DecimalComplex> RationalFunction::terms() const {
  const std::int64_t digits = std::abs(fmpz_mpoly_max_bits(&value_.num)) * 30103 / 100000;
  std::map<Monomial, DecimalComplex> terms;
  for (slong k = 0; k < value_.num.length; ++k) {
    Monomial powers(fmpz_mpoly_ctx_nvars(context()));
    fmpz_mpoly_get_term_exp_si(powers.data(), &value_.num, k, context());
    const std::int64_t quarter_turns = powers[kIndexOfI] % 4;
    powers.erase(powers.begin() + kIndexOfI);
    const Decimal size(value_.num.coeffs + k, -digits);
    Decimal& part = quarter_turns % 2 == 0 ? terms[powers].re : terms[powers].im;
    part = quarter_turns < 2 ? part + size : part - size;
  }
  std::erase_if(terms, [](const auto& term) { return term.second == DecimalComplex(); });
  return terms;
}

RationalFunction::Orbit RationalFunction::orbit_of_zeros(const RationalFunction& polynomial) const {
  // With P/Q for the map, each iterate w becomes P(w)/Q(w) modulo the polynomial.
  const std::array<ModularPolynomial, 5> iterates;
  const ModularPolynomial modulus(polynomial.value_.num, context());
  const ModularPolynomial above(value_.num, context());
  const ModularPolynomial below(value_.den, context());
  const ModularPolynomial part;
  if (nmod_poly_degree(modulus.get()) < 1) {
    return Orbit::kPeriodic;
  }
  nmod_poly_set_coeff_ui(part.get(), 1, 1);
  nmod_poly_rem(iterates.front().get(), part.get(), modulus.get());
  for (const auto* next = iterates.begin() + 1; next != iterates.end(); ++next) {
    nmod_poly_compose_mod(part.get(), below.get(), next[-1].get(), modulus.get());
    if (nmod_poly_is_zero(part.get()) != 0) {
      return Orbit::kThroughPole;
    }
    if (nmod_poly_invmod(next->get(), part.get(), modulus.get()) == 0) {
      break;
    }
    nmod_poly_compose_mod(part.get(), above.get(), next[-1].get(), modulus.get());
    nmod_poly_mulmod(next->get(), next->get(), part.get(), modulus.get());
    if (std::any_of(iterates.begin(), next, [&](const ModularPolynomial& earlier) {
          return nmod_poly_equal(earlier.get(), next->get()) != 0;
        })) {
      return Orbit::kPeriodic;
    }
  }
  return Orbit::kFree;
}

}  // namespace basins
