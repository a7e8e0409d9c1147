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

void negated_roots(const double* squares, int64_t size, double* out) {
  for (int64_t i = 0; i < size; i += double_lanes)
    store(out + i, hn::Neg(hn::Sqrt(hn::Max(load(squares + i), splat(0.0)))));
}

void spreads(const RunningSums& weights, const RunningSums& squares, bool is_pairwise,
             const double* sums, int64_t size, double* out) {
  const Doubles all_weight = splat(weights.at_end), all_squares = splat(squares.at_end);
  const double *weights_before = weights.at_starts, *squares_before = squares.at_starts;
  for (int64_t i = 0; i < size; i += double_lanes) {
    const Doubles weight = all_weight - load(weights_before + i),
                  square = all_squares - load(squares_before + i), own = load(sums + i);
    store(out + i, is_pairwise ? splat(2.0) * (weight * square - own)
                               : hn::IfThenElseZero(weight > splat(0.0), square - own / weight));
  }
}

int64_t count_sums_up_to(const double* a, const double* b, int64_t size, double bar) {
  int64_t count = 0, i = 0;
  for (; i + double_lanes < size; i += double_lanes)
    count += hn::CountTrue(doubles, load(a + i) + load(b + i) <= splat(bar));
  const Doubles last = hn::LoadN(doubles, a + i, size - i) + hn::LoadN(doubles, b + i, size - i);
  return count + hn::CountTrue(doubles, hn::And(last <= splat(bar), hn::FirstN(doubles, size - i)));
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
void negated_roots(const double* squares, int64_t size, double* out) {
  HWY_DYNAMIC_DISPATCH(negated_roots)(squares, size, out);
}

HWY_EXPORT(spreads);
void spreads(const RunningSums& weights, const RunningSums& squares, bool is_pairwise,
             const double* sums, int64_t size, double* out) {
  HWY_DYNAMIC_DISPATCH(spreads)(weights, squares, is_pairwise, sums, size, out);
}

HWY_EXPORT(count_sums_up_to);
int64_t count_sums_up_to(const double* a, const double* b, int64_t size, double bar) {
  return HWY_DYNAMIC_DISPATCH(count_sums_up_to)(a, b, size, bar);
}

}  // namespace storyseg::simd
#endif
