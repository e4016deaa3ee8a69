#include "compute/plan/start_series.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace basins {
namespace {

double sum_of_moduli(std::span<const std::complex<double>> terms) {
  double sum = 0;
  for (const std::complex<double> term : terms) {
    sum += std::sqrt(std::norm(term));
  }
  return sum;
}

}  // namespace

StartSeries StartSeries::from(const Series& series) {
  double largest = kLog2OfZero;
  for (int power = 0; power <= series.degree(); ++power) {
    largest = std::max(largest, log2_bound(term_of(series, power)));
  }
  StartSeries result{.exponent = std::isfinite(largest) ? std::floor(largest) : 0};
  const auto shift = static_cast<slong>(-result.exponent);
  for (int power = 0; power <= std::max(series.degree(), 1); ++power) {
    result.terms.push_back(times_power_of_two(series.coefficient(power), shift).to_complex());
  }
  return result;
}

std::complex<double> StartSeries::at(std::complex<double> t) const {
  std::complex<double> sum;
  for (std::size_t k = terms.size(); k-- > 0;) {
    sum = sum * t + terms[k];
  }
  return sum * std::exp2(exponent);
}

double StartSeries::log2_spread() const {
  return exponent + std::log2(sum_of_moduli(std::span(terms).subspan(1)));
}

double StartSeries::log2_reach() const {
  return exponent + std::log2(sum_of_moduli(terms));
}

double StartSeries::log2_slope() const {
  const double spread = log2_spread();
  return spread + log2_squeeze(exponent + std::log2(std::abs(terms[1])), spread);
}

void StartSeries::drop_noise() {
  constexpr double kBitsKept = 32;
  const double grain = std::exp2(std::floor(log2_spread() - exponent) - kBitsKept);
  if (!std::isnormal(grain)) {
    return;
  }
  for (std::complex<double>& term : terms) {
    term = {grain * std::round(term.real() / grain), grain * std::round(term.imag() / grain)};
  }
}

StartSeries StartSeries::part(std::complex<double> offset, double scale, double tail) const {
  StartSeries result = *this;
  std::vector<std::complex<double>>& shifted = result.terms;
  double factor = 1;
  for (std::size_t from = 0; from < shifted.size(); ++from, factor *= scale) {
    for (std::size_t k = shifted.size() - 1; k > from; --k) {
      shifted[k - 1] += offset * shifted[k];
    }
    shifted[from] *= factor;
  }
  const double negligible = tail * std::exp2(result.log2_slope() - exponent);
  while (shifted.size() > 2 && std::abs(shifted.back()) <= negligible) {
    shifted.pop_back();
  }
  return result;
}

}  // namespace basins
