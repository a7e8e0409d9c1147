#include "simd/linear.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/linear.cpp"
#include "hwy/foreach_target.h"
// These come after it, to be read once for each instruction set.
#include "simd/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace storyseg::simd::HWY_NAMESPACE {

namespace {

// The products of two lists, partly summed.
HWY_INLINE Doubles products(const double* a, const double* b, int64_t size) {
  Doubles sums = splat(0.0);
  int64_t k = 0;
  for (; k + double_lanes <= size; k += double_lanes)
    sums = hn::MulAdd(load(a + k), load(b + k), sums);
  return hn::MulAdd(hn::LoadN(doubles, a + k, size - k), hn::LoadN(doubles, b + k, size - k), sums);
}

HWY_INLINE double dot(const double* a, const double* b, int64_t size) {
  return sum(products(a, b, size));
}

// Each unknown of a triangular system needs the one before, and a vector that is loaded from
// numbers that were just stored has to wait for them. So the rows go in groups: what is known
// before a group is applied in vectors, and the small triangle that is left is solved in registers.
constexpr int group = double_lanes;

// Solves L x = x, for the part of the factor from `first` up to `end`.
HWY_INLINE void substitute_forwards(const double* factor, int64_t band, int64_t first, int64_t end,
                                    double* x) {
  for (int64_t start = first; start < end; start += group) {
    Doubles known[group];
    HWY_UNROLL(8)
    for (int r = 0; r < group; ++r) {
      const int64_t i = std::min(start + r, end - 1), from = std::clamp(i - band, first, start);
      known[r] = products(factor + (i + 1) * band + from, x + from, start - from);
    }
    double solved[group];
    store(solved, join_pairwise<Sum, group>(known));
    HWY_UNROLL(8)
    for (int r = 0; r < group; ++r) {
      if (start + r >= end) break;
      const double* row = factor + (start + r + 1) * band + start;
      double rest = x[start + r] - solved[r];
      HWY_UNROLL(8)
      for (int c = 0; c < r; ++c) rest -= r - c <= band ? row[c] * solved[c] : 0;
      x[start + r] = solved[r] = rest * row[r];
    }
  }
}

// Solves L' x = x. A group's unknowns are a vector, from which the later ones are taken together.
HWY_INLINE void substitute_backwards(const double* factor, int64_t band, int64_t size, double* x) {
  for (int64_t start = (size - 1) / group * group; start >= 0; start -= group) {
    const int64_t end = std::min(start + group, size), reach = std::min(end + band, size);
    Doubles known[2] = {splat(0.0), splat(0.0)};
    const auto column = [&](int64_t i) HWY_ATTR { return load(factor + (i + 1) * band + start); };
    int64_t i = reach - 1;
    for (; i >= std::max(start + band + 1, end); --i) {  // rows whose band begins inside the group
      const auto is_in_band = hn::Not(hn::FirstN(doubles, i - band - start));
      known[0] = hn::MulAdd(hn::IfThenElseZero(is_in_band, column(i)), splat(x[i]), known[0]);
    }
    for (; i > end; i -= 2) {
      known[0] = hn::MulAdd(column(i), splat(x[i]), known[0]);
      known[1] = hn::MulAdd(column(i - 1), splat(x[i - 1]), known[1]);
    }
    if (i == end) known[0] = hn::MulAdd(column(i), splat(x[i]), known[0]);
    double taken[group];
    store(taken, known[0] + known[1]);
    HWY_UNROLL(8)
    for (int r = group - 1; r >= 0; --r) {
      if (start + r >= end) continue;
      const double* row = factor + (start + r + 1) * band + start;
      const double solved = x[start + r] = (x[start + r] - taken[r]) * row[r];
      HWY_UNROLL(8)
      for (int c = 0; c < r; ++c) taken[c] += r - c <= band ? row[c] * solved : 0;
    }
  }
}

// A finite number times 0 is 0, and any other gives NaN.
template <class T>
HWY_INLINE bool are_finite(const T* values, int64_t size) {
  constexpr int64_t width = hn::MaxLanes(hn::ScalableTag<T>());
  const auto zero = splat(T{0});
  auto found = zero;
  for (int64_t k = 0; k < size; k += width) found = hn::Or(found, load(values + k) * zero);
  return sum(found) == 0;
}

}  // namespace

bool are_finite_floats(const float* values, int64_t size) { return are_finite(values, size); }
bool are_finite_doubles(const double* values, int64_t size) { return are_finite(values, size); }

void blend(const float* a, float a_weight, const float* b, float b_weight, int64_t size,
           float* out) {
  for (int64_t k = 0; k < size; k += lanes) {
    store(out + k, load(a + k) * splat(a_weight) + load(b + k) * splat(b_weight));
  }
}

void dot_rows(const float* rows, int64_t count, int64_t stride, const float* query, float* out) {
  for (int64_t first = 0; first < count; first += batch_size) {
    const float* batch[batch_size];
    HWY_UNROLL(8)
    for (int i = 0; i < batch_size; ++i) batch[i] = rows + std::min(first + i, count - 1) * stride;
    hn::StoreN(dot_each(batch, query, stride), batch_floats, out + first, count - first);
  }
}

bool band_cholesky_row(double* matrix, int64_t band, int64_t row) {
  double* own = matrix + (row + 1) * band;
  const int64_t first = std::max<int64_t>(row - band, 0);
  substitute_forwards(matrix, band, first, row, own);
  const double pivot = own[row] - dot(own + first, own + first, row - first);
  own[row] = 1 / std::sqrt(pivot);
  return pivot > 0;
}

void band_solve(const double* factor, int64_t size, int64_t band, double* x) {
  substitute_forwards(factor, band, 0, size, x);
  substitute_backwards(factor, band, size, x);
}

int64_t keep_edges(const float* cosines, const float* decays, float floor, int32_t first,
                   int64_t count, float* weights, int32_t* columns) {
  int64_t kept = 0;
  for (int64_t i = 0; i < count; i += lanes) {
    const Floats weight = (hn::Max(load(cosines + i), splat(0.0f)) + splat(floor)) *
                          hn::LoadN(floats, decays + i, count - i);
    const auto is_edge = weight > splat(0.0f);
    store(weights + kept, hn::Compress(weight, is_edge));
    hn::StoreU(hn::Compress(hn::Iota(ints, first + i), hn::RebindMask(ints, is_edge)), ints,
               columns + kept);
    kept += hn::CountTrue(floats, is_edge);
  }
  return kept;
}

}  // namespace storyseg::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace storyseg::simd {

HWY_EXPORT(are_finite_floats);
bool are_finite(const float* values, int64_t size) {
  return HWY_DYNAMIC_DISPATCH(are_finite_floats)(values, size);
}

HWY_EXPORT(are_finite_doubles);
bool are_finite(const double* values, int64_t size) {
  return HWY_DYNAMIC_DISPATCH(are_finite_doubles)(values, size);
}

HWY_EXPORT(blend);
void blend(const float* a, float a_weight, const float* b, float b_weight, int64_t size,
           float* out) {
  HWY_DYNAMIC_DISPATCH(blend)(a, a_weight, b, b_weight, size, out);
}

HWY_EXPORT(dot_rows);
void dot_rows(const float* rows, int64_t count, int64_t stride, const float* query, float* out) {
  HWY_DYNAMIC_DISPATCH(dot_rows)(rows, count, stride, query, out);
}

HWY_EXPORT(band_cholesky_row);
bool band_cholesky_row(double* matrix, int64_t band, int64_t row) {
  return HWY_DYNAMIC_DISPATCH(band_cholesky_row)(matrix, band, row);
}

HWY_EXPORT(band_solve);
void band_solve(const double* factor, int64_t size, int64_t band, double* x) {
  HWY_DYNAMIC_DISPATCH(band_solve)(factor, size, band, x);
}

HWY_EXPORT(keep_edges);
int64_t keep_edges(const float* cosines, const float* decays, float floor, int32_t first,
                   int64_t count, float* weights, int32_t* columns) {
  return HWY_DYNAMIC_DISPATCH(keep_edges)(cosines, decays, floor, first, count, weights, columns);
}

}  // namespace storyseg::simd
#endif
