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

HWY_INLINE double dot(const double* a, const double* b, int64_t size) {
  Doubles even = splat(0.0), odd = even;
  int64_t k = 0;
  for (; k + 2 * double_lanes <= size; k += 2 * double_lanes) {
    even = hn::MulAdd(load(a + k), load(b + k), even);
    odd = hn::MulAdd(load(a + k + double_lanes), load(b + k + double_lanes), odd);
  }
  double rest = 0;
  if (k + double_lanes <= size)
    even = hn::MulAdd(load(a + k), load(b + k), even), k += double_lanes;
  for (; k < size; ++k) rest += a[k] * b[k];
  return sum(even + odd) + rest;
}

}  // namespace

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

void squared_distances(const double* rows, int64_t stride, int64_t count, const double* query,
                       double* out) {
  // As many rows as there are lanes share each load of the query, and one reduction.
  for (int64_t first = 0; first < count; first += double_lanes) {
    const double* batch[double_lanes];
    Doubles sums[double_lanes];
    HWY_UNROLL(8)
    for (int i = 0; i < double_lanes; ++i) {
      batch[i] = rows + std::min(first + i, count - 1) * stride;
      sums[i] = splat(0.0);
    }
    for (int64_t k = 0; k < stride; k += double_lanes) {
      const Doubles part = load(query + k);
      HWY_UNROLL(8)
      for (int i = 0; i < double_lanes; ++i) {
        const Doubles difference = load(batch[i] + k) - part;
        sums[i] = hn::MulAdd(difference, difference, sums[i]);
      }
    }
    hn::StoreN(add_pairwise<double_lanes>(sums), doubles, out + first, count - first);
  }
}

bool band_cholesky_row(double* matrix, int64_t band, int64_t row) {
  double* own = matrix + (row + 1) * band;
  const int64_t first = std::max<int64_t>(row - band, 0);
  for (int64_t j = first; j < row; ++j) {
    const double* other = matrix + (j + 1) * band;
    own[j] = (own[j] - dot(own + first, other + first, j - first)) * other[j];
  }
  const double pivot = own[row] - dot(own + first, own + first, row - first);
  own[row] = 1 / std::sqrt(pivot);
  return pivot > 0;
}

void band_solve(const double* factor, int64_t size, int64_t band, double* x) {
  for (int64_t i = 0; i < size; ++i) {
    const double* row = factor + (i + 1) * band;
    const int64_t first = std::max<int64_t>(i - band, 0);
    x[i] = (x[i] - dot(row + first, x + first, i - first)) * row[i];
  }
  for (int64_t i = size - 1; i >= 0; --i) {
    const double* row = factor + (i + 1) * band;
    const double solved = x[i] *= row[i];
    int64_t j = std::max<int64_t>(i - band, 0);
    // Vectors keep to fixed places, so that each load finds the last row's store whole.
    for (; j < i && j % double_lanes; ++j) x[j] -= solved * row[j];
    for (; j + double_lanes <= i; j += double_lanes)
      store(x + j, load(x + j) - splat(solved) * load(row + j));
    for (; j < i; ++j) x[j] -= solved * row[j];
  }
}

void sum_upwards(double* rows, int64_t stride, int64_t count, const double* weights,
                 const double* origin) {
  for (int64_t i = count - 1; i >= 0; --i) {
    double* row = rows + i * stride;
    for (int64_t k = 0; k < stride; k += double_lanes) {
      const Doubles later = i + 1 < count ? load(row + stride + k) : splat(0.0);
      store(row + k, hn::MulAdd(splat(weights[i]), load(row + k) - load(origin + k), later));
    }
  }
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

HWY_EXPORT(blend);
void blend(const float* a, float a_weight, const float* b, float b_weight, int64_t size,
           float* out) {
  HWY_DYNAMIC_DISPATCH(blend)(a, a_weight, b, b_weight, size, out);
}

HWY_EXPORT(dot_rows);
void dot_rows(const float* rows, int64_t count, int64_t stride, const float* query, float* out) {
  HWY_DYNAMIC_DISPATCH(dot_rows)(rows, count, stride, query, out);
}

HWY_EXPORT(squared_distances);
void squared_distances(const double* rows, int64_t stride, int64_t count, const double* query,
                       double* out) {
  HWY_DYNAMIC_DISPATCH(squared_distances)(rows, stride, count, query, out);
}

HWY_EXPORT(band_cholesky_row);
bool band_cholesky_row(double* matrix, int64_t band, int64_t row) {
  return HWY_DYNAMIC_DISPATCH(band_cholesky_row)(matrix, band, row);
}

HWY_EXPORT(band_solve);
void band_solve(const double* factor, int64_t size, int64_t band, double* x) {
  HWY_DYNAMIC_DISPATCH(band_solve)(factor, size, band, x);
}

HWY_EXPORT(sum_upwards);
void sum_upwards(double* rows, int64_t stride, int64_t count, const double* weights,
                 const double* origin) {
  HWY_DYNAMIC_DISPATCH(sum_upwards)(rows, stride, count, weights, origin);
}

HWY_EXPORT(keep_edges);
int64_t keep_edges(const float* cosines, const float* decays, float floor, int32_t first,
                   int64_t count, float* weights, int32_t* columns) {
  return HWY_DYNAMIC_DISPATCH(keep_edges)(cosines, decays, floor, first, count, weights, columns);
}

}  // namespace storyseg::simd
#endif
