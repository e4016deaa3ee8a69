#pragma once

#include "compute/kernel/program.h"

namespace basins {

// A structured binding must name every field, so one that is added to a struct cannot be forgotten.
// NOLINTNEXTLINE(*-macro-usage)
#define BASINS_MAP_FIELDS(Struct, ...)                              \
  kernel::Struct<To> operator()(const kernel::Struct<From>& from) { \
    const auto& [__VA_ARGS__] = from;                               \
    return make<kernel::Struct<To>>(__VA_ARGS__);                   \
  }

/// Turns a program's constants into those of another kind of number, field by field. `Map` derives
/// from it, and takes numbers, tables and the structs that are not listed here.
template <class Map, class From, class To>
class FieldMap {
 public:
  BASINS_MAP_FIELDS(Complex, re, im)
  BASINS_MAP_FIELDS(EarlyCount, a, b, c, d)
  BASINS_MAP_FIELDS(OrbitStart, a, b, c, d, e, f, g, h, i, j)
  BASINS_MAP_FIELDS(FarField, a, b, c, d, e, f, g, h, i)
  BASINS_MAP_FIELDS(NewtonMap, a, b, c, d, e, f, g, h, i)
  BASINS_MAP_FIELDS(TapePolynomial, a, b, c, d, e)
  BASINS_MAP_FIELDS(TapeData, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v)
  BASINS_MAP_FIELDS(Termination, a, b, c, d, e, f, g, h, i, j)
  BASINS_MAP_FIELDS(Layer, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p)
  kernel::Layers<To> operator()(const kernel::Layers<From>& from) {
    const auto& [a, b, c, d] = from.at;
    return make<kernel::Layers<To>>(a, b, c, d);
  }
  BASINS_MAP_FIELDS(Style, a, b, c, d, e, f, g, h, i, j, k)
  BASINS_MAP_FIELDS(Shading, a, b, c, d, e, f, g, h, i, j, k)
  BASINS_MAP_FIELDS(Hues, a, b, c)
  BASINS_MAP_FIELDS(Reference, a, b, c, d, e)
  BASINS_MAP_FIELDS(Constants, a, b, c, d, e, f, g, h)

 protected:
  template <class Result, class... Field>
  Result make(const Field&... fields) {
    return {static_cast<Map&>(*this)(fields)...};
  }

 private:
  FieldMap() = default;
  friend Map;
};

#undef BASINS_MAP_FIELDS

}  // namespace basins
