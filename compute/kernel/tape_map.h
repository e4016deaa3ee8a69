#pragma once

#include "compute/kernel/plane_starts.h"

namespace basins::kernel {

/// What a method's step yields at the iterate z.
template <class Number>
struct Evaluation {
  Number f;
  Number derivative;
  Number next;
};

/// The two tapes of an iteration.
enum class Stage : unsigned char { kStart, kStep };

/// The bare iteration of a tape, which never ends an orbit. `Code` is compiled or interpreted:
///   using Number                        Complex<Real> or Wide<Real>
///   void start(Number z)                sets up what the method keeps
///   void resume(program, u)             or takes that from the host's steps
///   int start_count()                   zero unless it is a parameter plane, where instead
///   Number start_in_plane(c, guess)     sets it up, and gives the first iterate
///   int start_rounds()                  or a better guess, if this is above 1
///   Evaluation<Number> step(Number z)   and moves that on
///   Mask on_cut()                       see is_on_cut(), for the last step's square roots
///   void for_each_probe(visit)          visit(y, f(y)) for the last step's other points
///   bool has_probes()                   whether there are any
template <class Real, class Code>
class TapeMap {
 public:
  using Scalar = ScalarOf<Real>;
  using Number = Code::Number;

  /// In a parameter plane its orbits start at the start that is nearest to `guess`.
  BASINS_INLINE TapeMap(const Program<Scalar>& program, Code& code, Complex<Real> guess)
      : program_(program), code_(code), guess_(guess) {}

  /// The orbit of the sample at u, in pixels from the picture's centre.
  [[nodiscard]] BASINS_INLINE Orbit<Real> start(Complex<Real> u) {
    Complex<Real> z = program_.start.ordinary_point(u);
    if (code_.start_count() == 0) {
      code_.start(make<Number>(z));
    } else {
      BASINS_IF (program_.start.kept.count == 0) {
        z = first_iterate(z);
      }
    }
    code_.resume(program_, u);
    return orbit_from(z, program_.stop);
  }

  /// Moves all lanes, running or not. One whose step has no value stays where it is.
  BASINS_INLINE void step(Orbit<Real>& orbit) {
    const Complex<Real> next = narrow(code_.step(make<Number>(orbit.z)).next);
    orbit.z = select(is_finite(next), next, orbit.z);
    orbit.steps = orbit.steps + Real(1);
  }

 private:
  BASINS_NOINLINE_SIMD Complex<Real> first_iterate(Complex<Real> parameter) {
    Complex<Real> z = guess_;
    MaskOf<Real> moves = everywhere<Real>(true);
    BASINS_KEEP_LOOP
    BASINS_FOR (IntOf<Real> round = 0, round < code_.start_rounds() && any(moves), ++round) {
      const Complex<Real> next =
          narrow(code_.start_in_plane(make<Number>(parameter), make<Number>(z)));
      // Right on a multiple zero the search divides 0 by 0.
      moves = moves && (is_finite(next) || everywhere<Real>(round == 0));
      const Complex<Real> change = next - z;
      z = select(moves, next, z);
      moves = moves && is_finite(z) && !is_still(program_.tape, z, change);
    }
    return void_if<Number>(moves && everywhere<Real>(code_.start_rounds() > 1), z);
  }

  const Program<Scalar>& program_;
  Code& code_;
  Complex<Real> guess_;
};

}  // namespace basins::kernel
