#include "simd/topics.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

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

// Nonzeros are taken a batch at a time, so that their sums, quotients and logarithms each cost one
// vector operation. A short batch repeats its last row with a value of zero.
struct Batch {
  Batch() {}  // an implicit one would not be compiled for this instruction set

  const float* rows[batch_size];
  BatchFloats values;
  int64_t size;
};

HWY_INLINE Batch gather(const SparseRows& sparse, int64_t at, int64_t end, const float* dense,
                        int64_t stride) {
  Batch batch;
  batch.size = std::min<int64_t>(end - at, batch_size);
  HWY_UNROLL(8)
  for (int i = 0; i < batch_size; ++i) {
    batch.rows[i] = dense + sparse.indices[std::min(at + i, end - 1)] * stride;
  }
  batch.values = hn::LoadN(batch_floats, sparse.values + at, batch.size);
  return batch;
}

HWY_INLINE void add_weighted(const float* const* rows, BatchFloats weights, int64_t stride,
                             float* out) {
  float listed[batch_size];
  hn::StoreU(weights, batch_floats, listed);
  Floats spread[batch_size];
  HWY_UNROLL(8)
  for (int i = 0; i < batch_size; ++i) spread[i] = splat(listed[i]);
  for (int64_t k = 0; k < stride; k += lanes) {
    Floats sums[2] = {load(out + k), splat(0.0f)};
    HWY_UNROLL(8)
    for (int i = 0; i < batch_size; ++i)
      sums[i % 2] = hn::MulAdd(spread[i], load(rows[i] + k), sums[i % 2]);
    store(out + k, sums[0] + sums[1]);
  }
}

// A strip of `width` vectors of each row's sum stays in registers.
template <int width>
HWY_INLINE void add_picked_strip(const PickedRows& sparse, const float* values, const float* dense,
                                 int64_t stride, float* out) {
  const int64_t ahead = 8, last = sparse.offsets[sparse.count] - 1;
  for (int64_t i = 0; i < sparse.count; ++i) {
    float* target = out + sparse.rows[i] * stride;
    Floats sums[width];
    HWY_UNROLL(8)
    for (int c = 0; c < width; ++c) sums[c] = load(target + c * lanes);
    for (int64_t at = sparse.offsets[i]; at < sparse.offsets[i + 1]; ++at) {
      hwy::Prefetch(values + sparse.entries[std::min(at + ahead, last)].place);
      const Floats value = splat(values[sparse.entries[at].place]);
      const float* row = dense + sparse.entries[at].column * stride;
      HWY_UNROLL(8)
      for (int c = 0; c < width; ++c) sums[c] = hn::MulAdd(value, load(row + c * lanes), sums[c]);
    }
    HWY_UNROLL(8)
    for (int c = 0; c < width; ++c) store(target + c * lanes, sums[c]);
  }
}

HWY_INLINE Floats log(Floats x) { return hn::Log(floats, x); }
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

double expected_counts(SparseRows counts, const float* own, const float* other, int64_t stride,
                       float* ratios, float* out) {
  const BatchFloats least = hn::Set(batch_floats, probability_floor * probability_floor);
  double likelihood = 0;
  for (int64_t row = 0; row < counts.count; ++row, own += stride, out += stride) {
    std::fill_n(out, stride, 0.0f);
    const int64_t end = counts.offsets[row + 1];
    BatchFloats logs = hn::Zero(batch_floats);
    for (int64_t at = counts.offsets[row]; at < end; at += batch_size) {
      const Batch batch = gather(counts, at, end, other, stride);
      const BatchFloats probability = hn::Max(dot_each(batch.rows, own, stride), least);
      const BatchFloats ratio = batch.values / probability;
      add_weighted(batch.rows, ratio, stride, out);
      if (!ratios) continue;
      logs += batch.values * hn::Log(batch_floats, probability);
      // A whole vector is quicker to store. What spills into the next row is written again by it.
      hn::StoreN(ratio, batch_floats, ratios + at, counts.offsets[counts.count] - at);
    }
    likelihood += sum(logs);
    for (int64_t k = 0; k < stride; k += lanes) store(out + k, load(out + k) * load(own + k));
  }
  return likelihood;
}

void add_picked_product(PickedRows sparse, const float* values, const float* dense, int64_t stride,
                        float* out) {
  int64_t k = 0;
  for (; k + 8 * lanes <= stride; k += 8 * lanes)
    add_picked_strip<8>(sparse, values, dense + k, stride, out + k);
  for (; k + 4 * lanes <= stride; k += 4 * lanes)
    add_picked_strip<4>(sparse, values, dense + k, stride, out + k);
  for (; k + 2 * lanes <= stride; k += 2 * lanes)
    add_picked_strip<2>(sparse, values, dense + k, stride, out + k);
  for (; k < stride; k += lanes) add_picked_strip<1>(sparse, values, dense + k, stride, out + k);
}

void sparse_times_dense(SparseRows sparse, const float* dense, int64_t stride, float* out) {
  for (int64_t row = 0; row < sparse.count; ++row, out += stride) {
    std::fill_n(out, stride, 0.0f);
    const int64_t end = sparse.offsets[row + 1];
    for (int64_t at = sparse.offsets[row]; at < end; at += batch_size) {
      const Batch batch = gather(sparse, at, end, dense, stride);
      add_weighted(batch.rows, batch.values, stride, out);
    }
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
  for (int64_t row = 0; row < count; ++row) {
    const Floats degree = splat(degrees[row]), rate = splat(rates[row]);
    Floats fit = splat(0.0f), roughness = fit;
    for (int64_t at = row * stride; at < (row + 1) * stride; at += lanes) {
      const Floats own = load(mixtures + at), excess = own * degree - load(sums + at);
      fit += load(expected + at) * log(hn::Max(own, least));
      roughness += own * excess;
      store(sums + at, own - rate * excess);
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
