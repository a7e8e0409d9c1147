#include "simd/search.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/search.cpp"
#include "hwy/foreach_target.h"
// These come after it, to be read once for each instruction set.
#include "simd/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace storyseg::simd::HWY_NAMESPACE {

double min_sum(const double* a, const double* b, int64_t size) {
  double least = std::numeric_limits<double>::infinity();
  if (size < double_lanes) {
    for (int64_t i = 0; i < size; ++i) least = std::min(least, a[i] + b[i]);
    return least;
  }
  // The last vector may overlap the others, which does a minimum no harm.
  const int64_t last = size - double_lanes;
  Doubles even = load(a + last) + load(b + last), odd = even;
  for (int64_t i = 0; i < last; i += 2 * double_lanes) {
    const int64_t next = std::min(i + double_lanes, last);
    even = hn::Min(even, load(a + i) + load(b + i));
    odd = hn::Min(odd, load(a + next) + load(b + next));
  }
  return hn::ReduceMin(doubles, hn::Min(even, odd));
}

int64_t argmin_sum(const double* a, const double* b, int64_t size) {
  // Find the best group by its minimum alone, then the best place inside it.
  constexpr int64_t group = 32 * double_lanes;
  double best = std::numeric_limits<double>::infinity();
  int64_t index = 0;
  for (int64_t first = 0; first < size; first += group) {
    const double least = min_sum(a + first, b + first, std::min(group, size - first));
    index = least < best ? first : index;
    best = std::min(least, best);
  }
  while (index + double_lanes < size &&
         hn::AllFalse(doubles, load(a + index) + load(b + index) == splat(best))) {
    index += double_lanes;
  }
  while (index + 1 < size && a[index] + b[index] != best) ++index;
  return index;
}

void lower_to_sum(double* values, const double* addends, double constant, int64_t size) {
  int64_t i = 0;
  for (; i + double_lanes <= size; i += double_lanes) {
    store(values + i, hn::Min(load(values + i), load(addends + i) + splat(constant)));
  }
  for (; i < size; ++i) values[i] = std::min(values[i], addends[i] + constant);
}

void negated_roots(double* values, int64_t size) {
  for (int64_t i = 0; i < size; i += double_lanes) {
    const Doubles squares = hn::Max(hn::LoadN(doubles, values + i, size - i), splat(0.0));
    hn::StoreN(hn::Neg(hn::Sqrt(squares)), doubles, values + i, size - i);
  }
}

void spreads(RunningSums weights, RunningSums squares, bool is_pairwise, int64_t size,
             double* values) {
  for (int64_t i = 0; i < size; i += double_lanes) {
    const auto part = [&](const double* from)
                          HWY_ATTR { return hn::LoadN(doubles, from + i, size - i); };
    const Doubles weight = splat(weights.at_end) - part(weights.at_starts),
                  square = splat(squares.at_end) - part(squares.at_starts), own = part(values);
    const Doubles spread = is_pairwise
                               ? splat(2.0) * (weight * square - own)
                               : hn::IfThenElseZero(weight > splat(0.0), square - own / weight);
    hn::StoreN(spread, doubles, values + i, size - i);
  }
}

Least least_sum(const double* a, const double* b, int64_t size, double margin) {
  const double least = min_sum(a, b, size);
  const Doubles bar = splat(least + margin * (1 + std::abs(least)));
  Least found{0, 0};
  for (int64_t i = (size - 1) / double_lanes * double_lanes; i >= 0; i -= double_lanes) {
    const Doubles sums = hn::LoadN(doubles, a + i, size - i) + hn::LoadN(doubles, b + i, size - i);
    const uint64_t tied =
        hn::BitsFromMask(doubles, hn::And(sums <= bar, hn::FirstN(doubles, size - i)));
    found.index = tied ? i + hwy::Num0BitsBelowLS1Bit_Nonzero64(tied) : found.index;
    found.ties += hwy::PopCount(tied);
  }
  return found;
}

}  // namespace storyseg::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace storyseg::simd {

HWY_EXPORT(min_sum);
double min_sum(const double* a, const double* b, int64_t size) {
  return HWY_DYNAMIC_DISPATCH(min_sum)(a, b, size);
}

HWY_EXPORT(argmin_sum);
int64_t argmin_sum(const double* a, const double* b, int64_t size) {
  return HWY_DYNAMIC_DISPATCH(argmin_sum)(a, b, size);
}

HWY_EXPORT(lower_to_sum);
void lower_to_sum(double* values, const double* addends, double constant, int64_t size) {
  HWY_DYNAMIC_DISPATCH(lower_to_sum)(values, addends, constant, size);
}

HWY_EXPORT(negated_roots);
void negated_roots(double* values, int64_t size) {
  HWY_DYNAMIC_DISPATCH(negated_roots)(values, size);
}

HWY_EXPORT(spreads);
void spreads(RunningSums weights, RunningSums squares, bool is_pairwise, int64_t size,
             double* values) {
  HWY_DYNAMIC_DISPATCH(spreads)(weights, squares, is_pairwise, size, values);
}

HWY_EXPORT(least_sum);
Least least_sum(const double* a, const double* b, int64_t size, double margin) {
  return HWY_DYNAMIC_DISPATCH(least_sum)(a, b, size, margin);
}

}  // namespace storyseg::simd
#endif
