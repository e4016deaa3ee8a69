#include "compute/kernel/functions.h"

#include <gtest/gtest.h>

#include <complex>

#include "compute/kernel/orbit.h"

namespace basins {
namespace {

TEST(KernelFunctions, AgreeWithTheStandardLibraryOnBothSidesOfTheirCuts) {
  for (const std::complex<double> z :
       {std::complex(0.3, -0.2), {-4, 1e-9}, {-4, -1e-9}, {1e-9, 3}, {-1e-9, 3}, {1e-20, 1e-21}}) {
    const kernel::Complex<double> w{z.real(), z.imag()};
    const auto error = [](kernel::Complex<double> found, std::complex<double> truth) {
      return std::abs(std::complex(found.re, found.im) / truth - 1.0);
    };
    EXPECT_LT(error(sqrt(w), std::sqrt(z)), 1e-14) << z;
    EXPECT_LT(error(log(w), std::log(z)), 1e-14) << z;
    EXPECT_LT(error(asinh(w), std::asinh(z)), 1e-14) << z;
    EXPECT_LT(error(atanh(w), std::atanh(z)), 1e-14) << z;
  }
}

TEST(KernelFunctions, WideNumbersComeBackFromBeyondTheRangeOfDouble) {
  const auto huge = exp(widen(kernel::Complex<double>{5000, 1}));
  const kernel::Complex<double> back = narrow(log(huge * huge));
  EXPECT_NEAR(back.re, 10000, 1e-9);
  EXPECT_NEAR(back.im, 2, 1e-12);
}

TEST(KernelFunctions, InverseFunctionsTakeWideNumbersOfAnySize) {
  const auto huge = -exp(widen(kernel::Complex<double>{5000, 1}));
  EXPECT_NEAR(narrow(asinh(huge)).re, -5000 - kernel::kLn2, 1e-9);
  EXPECT_NEAR(narrow(asinh(huge)).im, -1, 1e-12);
  EXPECT_NEAR(narrow(atanh(huge)).re, 0, 1e-12);
  EXPECT_NEAR(narrow(atanh(huge)).im, -std::acos(0.0), 1e-12);
}

}  // namespace
}  // namespace basins
