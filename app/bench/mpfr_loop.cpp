#include "app/bench/mpfr_loop.h"

#include <mpfr.h>
#include <tbb/parallel_for.h>

#include <cmath>
#include <deque>

#include "app/bench/timing.h"

namespace basins::bench {
namespace {

/// Works in place, so that the loop allocates nothing.
class MpfrComplex {
 public:
  MpfrComplex(const DecimalComplex& value, slong bits) {
    mpfr_init2(&re_, bits);
    mpfr_init2(&im_, bits);
    mpfr_init2(&spare_, bits);
    mpfr_set_str(&re_, value.re.to_string().c_str(), 10, MPFR_RNDN);
    mpfr_set_str(&im_, value.im.to_string().c_str(), 10, MPFR_RNDN);
  }
  MpfrComplex(const MpfrComplex&) = delete;
  MpfrComplex& operator=(const MpfrComplex&) = delete;
  ~MpfrComplex() {
    mpfr_clear(&re_);
    mpfr_clear(&im_);
    mpfr_clear(&spare_);
  }

  void set(const MpfrComplex& other) {
    mpfr_set(&re_, &other.re_, MPFR_RNDN);
    mpfr_set(&im_, &other.im_, MPFR_RNDN);
  }

  void multiply_and_add(const MpfrComplex& factor, const MpfrComplex& term) {
    mpfr_fmms(&spare_, &re_, &factor.re_, &im_, &factor.im_, MPFR_RNDN);
    mpfr_fmma(&im_, &re_, &factor.im_, &im_, &factor.re_, MPFR_RNDN);
    mpfr_add(&re_, &spare_, &term.re_, MPFR_RNDN);
    mpfr_add(&im_, &im_, &term.im_, MPFR_RNDN);
  }

  void divide(MpfrComplex& divisor) {
    mpfr_fmma(&divisor.spare_, &divisor.re_, &divisor.re_, &divisor.im_, &divisor.im_, MPFR_RNDN);
    mpfr_fmma(&spare_, &re_, &divisor.re_, &im_, &divisor.im_, MPFR_RNDN);
    mpfr_fmms(&im_, &im_, &divisor.re_, &re_, &divisor.im_, MPFR_RNDN);
    mpfr_div(&re_, &spare_, &divisor.spare_, MPFR_RNDN);
    mpfr_div(&im_, &im_, &divisor.spare_, MPFR_RNDN);
  }

  void subtract(const MpfrComplex& other) {
    mpfr_sub(&re_, &re_, &other.re_, MPFR_RNDN);
    mpfr_sub(&im_, &im_, &other.im_, MPFR_RNDN);
  }

  [[nodiscard]] double norm() const {
    return std::norm(std::complex(mpfr_get_d(&re_, MPFR_RNDN), mpfr_get_d(&im_, MPFR_RNDN)));
  }

 private:
  __mpfr_struct re_{};
  __mpfr_struct im_{};
  __mpfr_struct spare_{};
};

void follow_orbit(const DecimalComplex& start, const std::deque<MpfrComplex>& coefficients,
                  slong bits, int most_steps) {
  constexpr double kTolerance = 1e-4;
  MpfrComplex z(start, bits);
  MpfrComplex f({}, bits);
  MpfrComplex derivative({}, bits);
  for (int step = 0; step < most_steps; ++step) {
    derivative.set(coefficients.back());
    f.set(coefficients.back());
    f.multiply_and_add(z, coefficients[coefficients.size() - 2]);
    for (std::size_t k = coefficients.size() - 2; k-- > 0;) {
      derivative.multiply_and_add(z, f);
      f.multiply_and_add(z, coefficients[k]);
    }
    f.divide(derivative);
    z.subtract(f);
    if (!(f.norm() >= kTolerance * kTolerance)) {
      return;
    }
  }
}

slong bits_for(const Scene& scene) {
  return static_cast<slong>(64 - scene.view.width.log10_abs() * std::log2(10));
}

/// Times follow(point) on a coarse grid, and scales that to the scene's size.
template <class Follow>
double seconds_for_all_pixels(const Scene& scene, const Follow& follow) {
  static constexpr Size kGrid{32, 18};
  const Viewport grid{scene.view, kGrid};
  const double milliseconds = median_milliseconds([&] {
    tbb::parallel_for(0, static_cast<int>(kGrid.area()), [&](int k) {
      const int row = k / kGrid.width;
      follow(grid.point_at({k % kGrid.width + 0.5, row + 0.5}));
    });
  });
  return milliseconds / 1e3 * static_cast<double>(scene.size.area()) /
         static_cast<double>(kGrid.area());
}

}  // namespace

double seconds_by_mpfr(const Scene& scene, const Formula& formula) {
  constexpr int kMostSteps = 100'000;
  const slong bits = bits_for(scene);
  std::deque<MpfrComplex> coefficients;
  for (const Ball& coefficient : formula.solved.value().polynomial.coefficients(bits)) {
    coefficients.emplace_back(DecimalComplex::from_ball(coefficient, -bits), bits);
  }
  return seconds_for_all_pixels(scene, [&](const DecimalComplex& start) {
    follow_orbit(start, coefficients, bits, kMostSteps);
  });
}

double seconds_for_cubics_by_mpfr(const Scene& scene, int most_steps) {
  const slong bits = bits_for(scene);
  const DecimalComplex one{Decimal(1.0)};
  return seconds_for_all_pixels(scene, [&](const DecimalComplex& c) {
    std::deque<MpfrComplex> coefficients;
    for (const DecimalComplex& coefficient :
         {DecimalComplex() - c, c - one, DecimalComplex(), one}) {
      coefficients.emplace_back(coefficient, bits);
    }
    follow_orbit({}, coefficients, bits, most_steps);
  });
}

}  // namespace basins::bench
