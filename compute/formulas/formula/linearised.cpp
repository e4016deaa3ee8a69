#include "compute/formulas/formula/linearised.h"

#include "compute/formulas/syntax/operation.h"

namespace basins {
namespace {

Ball cross(const Ball& a, const Ball& b, slong bits) {
  return apply(Operation::kImaginaryPart,
               multiply(apply(Operation::kConjugate, a, a, bits), b, bits), a, bits);
}

}  // namespace

Ball Linearised::determinant(slong bits) const {
  return cross(by_x, by_y, bits);
}

/// By Cramer's rule.
Ball Linearised::solve(const Ball& value, slong bits) const {
  const Ball above =
      add(cross(value, by_y, bits), multiply(Ball({0, 1}), cross(by_x, value, bits), bits), bits);
  return divide(above, determinant(bits), bits);
}

}  // namespace basins
