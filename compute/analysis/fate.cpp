#include "compute/analysis/fate.h"

#include "compute/analysis/digits.h"
#include "compute/base/formatted.h"

namespace basins {
namespace {

std::string root_in_words(const SolvedPolynomial& solved, std::size_t index, RootNaming naming) {
  if (naming == RootNaming::kBriefly) {
    return "the root " + brief_digits(solved.roots[index].value, 5).to_string();
  }
  const DecimalComplex root = printed_digits(solved.polynomial, solved.roots[index]);
  return formatted("root {} ({})", index, root.to_string());
}

}  // namespace

std::string fate_in_words(const OrbitEnd& end, const Iteration& iteration, RootNaming naming) {
  using Fate = OrbitEnd::Fate;
  const std::optional<SolvedPolynomial>& solved = iteration.formula->solved;
  const std::string root = solved ? root_in_words(*solved, end.nearest_root, naming) : "a root";
  const std::string nearest = solved ? ", nearest to " + root : "";
  switch (end.fate) {
    case Fate::kRoot:
      return "the orbit is at " + root;
    case Fate::kStopRule:
      return "the stop rule is met" + nearest;
    case Fate::kEscaped:
      return "the orbit escapes to infinity";
    case Fate::kCycle:
      if (end.period == 1) {
        return "the orbit is at a fixed point that is not a root";
      }
      return formatted("the orbit is in a cycle of period {}, and reaches no root", end.period);
    case Fate::kPole:
      return solved && iteration.is_newton
                 ? "the orbit is at a pole: f' is zero there, so it has no next step"
                 : "the orbit is at a singularity of the formula or the method, so it has no next "
                   "step";
    case Fate::kOutOfSteps:
      return "the limit on steps is reached" + nearest;
    case Fate::kOutOfPrecision:
      break;
  }
  return "the orbit is still chaotic; a higher step limit follows it further";
}

}  // namespace basins
