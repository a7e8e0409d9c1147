#include "simd/topics.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/topics.cpp"
#include "hwy/foreach_target.h"
// These come after it, to be read once for each instruction set.
#include "hwy/cache_control.h"
#include "hwy/contrib/math/math-inl.h"
#include "simd/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace storyseg::simd::HWY_NAMESPACE {

namespace {

// The nonzeros of a matrix as it is stored. `upcoming` are the columns of a later stretch, whose
// dense rows are fetched meanwhile.
struct StoredEntries {
  const int32_t *columns, *upcoming;
  const float* values;

  int32_t column(int64_t at) const { return columns[at]; }
  float value(int64_t at) const { return values[at]; }
  void prefetch(int64_t at, const float* dense, int64_t stride, int floats_read) const {
    for (int k = 0; k < floats_read; k += row_multiple<float>)
      hwy::Prefetch(dense + upcoming[at] * stride + k);
  }
};

// The same as a pass by term meets them, with their values scattered.
struct PickedEntries {
  const Entry* entries;
  const float* values;
  int64_t last;

  int32_t column(int64_t at) const { return entries[at].column; }
  float value(int64_t at) const { return values[entries[at].place]; }
  void prefetch(int64_t at, const float*, int64_t, int) const {
    hwy::Prefetch(values + entries[std::min(at + 8, last)].place);
  }
};

// out += the sum of value * dense[column], over the entries from `first` up to `end`. The sum is
// made in strips of `width` vectors, which stay in registers.
template <class Entries, int width = 8>
HWY_INLINE void add_rows(Entries entries, int64_t first, int64_t end, const float* dense,
                         int64_t stride, float* out, int64_t done = 0) {
  for (; done + width * lanes <= stride; done += width * lanes) {
    Floats sums[width];
    HWY_UNROLL(8)
    for (int c = 0; c < width; ++c) sums[c] = load(out + done + c * lanes);
    for (int64_t at = first; at < end; ++at) {
      entries.prefetch(at, dense + done, stride, width * lanes);
      const Floats value = splat(entries.value(at));
      const float* row = dense + entries.column(at) * stride + done;
      HWY_UNROLL(8)
      for (int c = 0; c < width; ++c) sums[c] = hn::MulAdd(value, load(row + c * lanes), sums[c]);
    }
    HWY_UNROLL(8)
    for (int c = 0; c < width; ++c) store(out + done + c * lanes, sums[c]);
  }
  if constexpr (width > 1) {
    if (done < stride) add_rows<Entries, width / 2>(entries, first, end, dense, stride, out, done);
  }
}

// out[i] = own . dense[columns[i]]. It writes up to a batch past the end.
HWY_INLINE void dot_columns(const int32_t* columns, int64_t count, const float* own,
                            const float* dense, int64_t stride, float* out) {
  const float* rows[batch_size];
  int64_t at = 0;
  for (; at + batch_size < count; at += batch_size) {
    HWY_UNROLL(8)
    for (int i = 0; i < batch_size; ++i) rows[i] = dense + columns[at + i] * stride;
    hn::StoreU(dot_each(rows, own, stride), batch_floats, out + at);
  }
  if (count == 0) return;
  HWY_UNROLL(8)
  for (int i = 0; i < batch_size; ++i)
    rows[i] = dense + columns[std::min(at + i, count - 1)] * stride;
  hn::StoreU(dot_each(rows, own, stride), batch_floats, out + at);
}

// Calls visit(row, first, end) for the part of each row that lies between two nonzeros, starting at
// `row`. Returns the first row that is not finished.
template <class Visit>
HWY_INLINE int64_t for_each_part(const SparseRows& sparse, int64_t row, int64_t first, int64_t end,
                                 const Visit& visit) {
  for (; row < sparse.count && sparse.offsets[row] < end; ++row) {
    visit(row, std::max(sparse.offsets[row], first), std::min(sparse.offsets[row + 1], end));
    if (sparse.offsets[row + 1] > end) break;
  }
  return row;
}

// Of a normal, positive number, to within 1e-7 besides rounding. Highway's own is slower,
// since it divides, and allows for other numbers.
HWY_INLINE Floats log(Floats x) {
  // x = 2^exponent * (1 + f), with 1 + f between the square roots of 1/2 and of 2.
  const Ints bits = hn::BitCast(ints, x), root_of_half = hn::BitCast(ints, splat(0.70710678f));
  const Ints exponent = hn::ShiftRight<23>(bits - root_of_half);
  const Floats f = hn::BitCast(floats, bits - hn::ShiftLeft<23>(exponent)) - splat(1.0f);
  // A minimax fit of log(1 + f) / f, highest power first.
  constexpr float coefficients[] = {-0.100342433f, 0.163355852f, -0.173260849f, 0.198882844f,
                                    -0.249614583f, 0.333352613f, -0.500005845f, 1.0f};
  Floats quotient = splat(coefficients[0]);
  HWY_UNROLL(8)
  for (size_t i = 1; i < std::size(coefficients); ++i)
    quotient = hn::MulAdd(quotient, f, splat(coefficients[i]));
  return hn::MulAdd(hn::ConvertTo(floats, exponent), splat(0.69314718f), quotient * f);
}

HWY_INLINE Floats plus(Floats x, float constant) { return x + splat(constant); }

// a - square * (b - square * c)
HWY_INLINE Floats series(Floats square, float a, float b, float c) {
  return splat(a) - square * (splat(b) - square * splat(c));
}

// Both step up to x + 4, where the asymptotic series is good to single precision.
HWY_INLINE Floats digamma(Floats x) {
  const Floats steps =
      plus(x + x, 1) / (x * plus(x, 1)) + plus(x + x, 5) / (plus(x, 2) * plus(x, 3));
  const Floats inverse = splat(1.0f) / plus(x, 4), square = inverse * inverse;
  const Floats tail =
      splat(0.5f) * inverse + square * series(square, 1.0f / 12, 1.0f / 120, 1.0f / 252);
  return log(plus(x, 4)) - tail - steps;
}

HWY_INLINE Floats log_gamma(Floats x) {
  const Floats steps = log(x * plus(x, 1)) + log(plus(x, 2) * plus(x, 3));
  const Floats y = plus(x, 4), inverse = splat(1.0f) / y;
  const Floats tail = inverse * series(inverse * inverse, 1.0f / 12, 1.0f / 360, 1.0f / 1260);
  return plus(plus(y, -0.5f) * log(y) - y, 0.918938533f) + tail - steps;
}

}  // namespace

// A chunk of nonzeros goes through each step in turn, so that no step waits for the one before.
// Their rows of `other` stay in the nearest cache meanwhile.
double expected_counts(SparseRows counts, const float* own, const float* other, int64_t stride,
                       float* ratios, float* out) {
  constexpr int64_t chunk = 96;
  const Floats least = splat(probability_floor * probability_floor);
  HWY_ALIGN float shares[chunk + batch_size] = {};  // the probabilities, and then the ratios
  std::fill_n(out, counts.count * stride, 0.0f);
  double likelihood = 0;
  const int64_t last = counts.offsets[counts.count];
  for (int64_t first = counts.offsets[0], row = 0; first < last; first += chunk) {
    const int64_t end = std::min(first + chunk, last);
    for_each_part(counts, row, first, end, [&](int64_t r, int64_t from, int64_t to) HWY_ATTR {
      dot_columns(counts.indices + from, to - from, own + r * stride, other, stride,
                  shares + from - first);
    });
    Floats logs = splat(0.0f);
    for (int64_t at = first; at < end; at += lanes) {
      const Floats probability = hn::Max(load(shares + at - first), least),
                   count = hn::LoadN(floats, counts.values + at, end - at);
      store(shares + at - first, count / probability);
      if (ratios) logs = hn::MulAdd(count, log(probability), logs);
    }
    likelihood += sum(logs);
    const int64_t upcoming = end + chunk <= last ? end : first;
    const StoredEntries entries{counts.indices + first, counts.indices + upcoming, shares};
    row = for_each_part(counts, row, first, end, [&](int64_t r, int64_t from, int64_t to) HWY_ATTR {
      add_rows(entries, from - first, to - first, other, stride, out + r * stride);
    });
    if (ratios) std::copy_n(shares, end - first, ratios + first);
  }
  for (int64_t k = 0; k < counts.count * stride; k += lanes)
    store(out + k, load(out + k) * load(own + k));
  return likelihood;
}

void add_picked_product(PickedRows sparse, const float* values, const float* dense, int64_t stride,
                        float* out) {
  const PickedEntries entries{sparse.entries, values, sparse.offsets[sparse.count] - 1};
  for (int64_t i = 0; i < sparse.count; ++i) {
    add_rows(entries, sparse.offsets[i], sparse.offsets[i + 1], dense, stride,
             out + sparse.rows[i] * stride);
  }
}

void sparse_times_dense(SparseRows sparse, const float* dense, int64_t stride, float* out) {
  std::fill_n(out, sparse.count * stride, 0.0f);
  for (int64_t row = 0; row < sparse.count; ++row) {
    add_rows(StoredEntries{sparse.indices, sparse.indices, sparse.values}, sparse.offsets[row],
             sparse.offsets[row + 1], dense, stride, out + row * stride);
  }
}

void sum_rows(const float* rows, int64_t count, int64_t stride, float* out) {
  for (int64_t k = 0; k < stride; k += lanes) {
    Floats total = splat(0.0f);
    for (int64_t row = 0; row < count; ++row) total += load(rows + row * stride + k);
    store(out + k, total);
  }
}

void scale_columns(const float* rows, int64_t count, int64_t stride, float offset,
                   const float* scale, const float* mask, float* out) {
  const Floats least = splat(probability_floor);
  for (int64_t row = 0; row < count; ++row, rows += stride, out += stride) {
    for (int64_t k = 0; k < stride; k += lanes) {
      const Floats scaled = plus(load(out + k) * load(rows + k), offset) * load(scale + k);
      store(out + k, hn::Max(scaled, least) * load(mask + k));
    }
  }
}

void normalise_rows(const float* rows, int64_t count, int64_t stride, const float* mask,
                    float* out) {
  const Floats least = splat(probability_floor);
  for (int64_t row = 0; row < count; ++row, rows += stride, out += stride) {
    Floats sums = splat(0.0f);
    for (int64_t k = 0; k < stride; k += lanes) sums += load(rows + k);
    const float total = sum(sums);
    if (!(total > probability_floor * probability_floor)) continue;
    const Floats scale = splat(1 / total);
    for (int64_t k = 0; k < stride; k += lanes) {
      store(out + k, hn::Max(load(rows + k) * scale, least) * load(mask + k));
    }
  }
}

double weighted_log_sum(const float* weights, const float* values, int64_t size) {
  const Floats least = splat(probability_floor);
  Floats sums = splat(0.0f);
  for (int64_t k = 0; k < size; k += lanes)
    sums += load(weights + k) * log(hn::Max(load(values + k), least));
  return sum(sums);
}

SmoothingSums smooth_rows(const float* mixtures, const float* expected, const float* degrees,
                          const float* rates, int64_t count, int64_t stride, float* sums) {
  const Floats least = splat(probability_floor);
  SmoothingSums totals;
  constexpr int64_t rows_per_sum = 8;  // few enough for single precision
  for (int64_t first = 0; first < count; first += rows_per_sum) {
    Floats fit = splat(0.0f), roughness = fit;
    for (int64_t row = first; row < std::min(first + rows_per_sum, count); ++row) {
      const Floats degree = splat(degrees[row]), rate = splat(rates[row]);
      for (int64_t at = row * stride; at < (row + 1) * stride; at += lanes) {
        const Floats own = load(mixtures + at), excess = hn::MulSub(own, degree, load(sums + at));
        fit = hn::MulAdd(load(expected + at), log(hn::Max(own, least)), fit);
        roughness = hn::MulAdd(own, excess, roughness);
        store(sums + at, hn::NegMulAdd(rate, excess, own));
      }
    }
    totals.fit += sum(fit);
    totals.roughness += sum(roughness);
  }
  return totals;
}

void dirichlet_weights(const float* gamma, const float* mask, int64_t stride, float* out,
                       DirichletSums* sums) {
  const Floats zero = splat(0.0f), one = splat(1.0f);
  Floats totals = zero, log_thetas = zero, entropies = zero;
  for (int64_t k = 0; k < stride; k += lanes) totals += load(gamma + k);
  const Floats total = splat(sum(totals)), digamma_total = digamma(total);
  for (int64_t k = 0; k < stride; k += lanes) {
    const Floats keep = load(mask + k);
    const Floats own = hn::Max(load(gamma + k), splat(probability_floor)) + (one - keep);
    const Floats log_theta = digamma(own) - digamma_total;
    store(out + k,
          hn::Exp(floats, hn::Clamp(log_theta, splat(log_probability_floor), zero)) * keep);
    if (sums) {
      log_thetas += log_theta * keep;
      entropies += (log_gamma(own) - (own - one) * log_theta) * keep;
    }
  }
  if (sums) {
    sums->log_theta += sum(log_thetas);
    sums->entropy += sum(entropies) - hn::GetLane(log_gamma(total));
  }
}

void repeat_step(const float* after, int64_t count, int64_t stride, float* before, float* totals) {
  for (int64_t row = 0; row < count; ++row, after += stride, before += stride) {
    for (int64_t k = 0; k < stride; k += lanes) {
      const Floats own = load(after + k),
                   further = own * own / hn::Max(load(before + k), splat(probability_floor));
      store(before + k, further);
      store(totals + k, load(totals + k) + further);
    }
  }
}

void scale_in_place(float* rows, int64_t count, int64_t stride, const float* scale,
                    const float* mask) {
  for (int64_t row = 0; row < count; ++row, rows += stride) {
    for (int64_t k = 0; k < stride; k += lanes)
      store(rows + k,
            hn::Max(load(rows + k) * load(scale + k), splat(probability_floor)) * load(mask + k));
  }
}

}  // namespace storyseg::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace storyseg::simd {

HWY_EXPORT(expected_counts);
double expected_counts(SparseRows counts, const float* own, const float* other, int64_t stride,
                       float* ratios, float* out) {
  return HWY_DYNAMIC_DISPATCH(expected_counts)(counts, own, other, stride, ratios, out);
}

HWY_EXPORT(add_picked_product);
void add_picked_product(PickedRows sparse, const float* values, const float* dense, int64_t stride,
                        float* out) {
  HWY_DYNAMIC_DISPATCH(add_picked_product)(sparse, values, dense, stride, out);
}

HWY_EXPORT(sparse_times_dense);
void sparse_times_dense(SparseRows sparse, const float* dense, int64_t stride, float* out) {
  HWY_DYNAMIC_DISPATCH(sparse_times_dense)(sparse, dense, stride, out);
}

HWY_EXPORT(sum_rows);
void sum_rows(const float* rows, int64_t count, int64_t stride, float* out) {
  HWY_DYNAMIC_DISPATCH(sum_rows)(rows, count, stride, out);
}

HWY_EXPORT(scale_columns);
void scale_columns(const float* rows, int64_t count, int64_t stride, float offset,
                   const float* scale, const float* mask, float* out) {
  HWY_DYNAMIC_DISPATCH(scale_columns)(rows, count, stride, offset, scale, mask, out);
}

HWY_EXPORT(normalise_rows);
void normalise_rows(const float* rows, int64_t count, int64_t stride, const float* mask,
                    float* out) {
  HWY_DYNAMIC_DISPATCH(normalise_rows)(rows, count, stride, mask, out);
}

HWY_EXPORT(weighted_log_sum);
double weighted_log_sum(const float* weights, const float* values, int64_t size) {
  return HWY_DYNAMIC_DISPATCH(weighted_log_sum)(weights, values, size);
}

HWY_EXPORT(smooth_rows);
SmoothingSums smooth_rows(const float* mixtures, const float* expected, const float* degrees,
                          const float* rates, int64_t count, int64_t stride, float* sums) {
  return HWY_DYNAMIC_DISPATCH(smooth_rows)(mixtures, expected, degrees, rates, count, stride, sums);
}

HWY_EXPORT(dirichlet_weights);
void dirichlet_weights(const float* gamma, const float* mask, int64_t stride, float* out,
                       DirichletSums* sums) {
  HWY_DYNAMIC_DISPATCH(dirichlet_weights)(gamma, mask, stride, out, sums);
}

HWY_EXPORT(repeat_step);
void repeat_step(const float* after, int64_t count, int64_t stride, float* before, float* totals) {
  HWY_DYNAMIC_DISPATCH(repeat_step)(after, count, stride, before, totals);
}

HWY_EXPORT(scale_in_place);
void scale_in_place(float* rows, int64_t count, int64_t stride, const float* scale,
                    const float* mask) {
  HWY_DYNAMIC_DISPATCH(scale_in_place)(rows, count, stride, scale, mask);
}

}  // namespace storyseg::simd
#endif
