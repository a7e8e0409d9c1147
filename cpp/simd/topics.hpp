// The inner loops of the topic models.
#pragma once

#include <cstdint>

#include "simd/layout.hpp"

namespace storyseg::simd {

// Probabilities are kept above this, so that a product of two never becomes denormal (below
// 1e-38), which is many times slower on most CPUs.
constexpr float probability_floor = 1e-12f;
constexpr float log_probability_floor = -27.631f;

// A nonzero whose value is kept elsewhere.
struct Entry {
  int32_t column, place;
};

// Some rows of a sparse matrix: row rows[i] has the entries from offsets[i] up to offsets[i + 1].
struct PickedRows {
  const int32_t* rows;
  const int64_t* offsets;
  const Entry* entries;
  int64_t count;
};

// What a step of smoothing finds at the mixtures that it starts from.
struct SmoothingSums {
  double fit = 0;        // the sum of expected * log(mixtures)
  double roughness = 0;  // the sum of mixtures * (L mixtures)
};

// Sums over documents and topics, for the bound of LDA.
struct DirichletSums {
  double log_theta = 0;  // of E[log theta]
  double entropy = 0;    // of q(theta)
};

// The E-step with the posterior summed out. With p = own[r] . other[c] for each nonzero (r, c):
// out[r] = own[r] * sum over c of (count / p) * other[c]. Given `ratios`, it keeps each
// count / p there and returns the sum of count * log p. `out` must not overlap the inputs.
double expected_counts(SparseRows counts, const float* own, const float* other, int64_t stride,
                       float* ratios, float* out);

// out[r] += sum over the entries of row r of values[place] * dense[column].
void add_picked_product(PickedRows sparse, const float* values, const float* dense, int64_t stride,
                        float* out);

// out[r] = sum over the nonzeros (r, c) of value * dense[c].
void sparse_times_dense(SparseRows sparse, const float* dense, int64_t stride, float* out);

// out = the sum of the rows.
void sum_rows(const float* rows, int64_t count, int64_t stride, float* out);

// out[r] = max((out[r] * rows[r] + offset) * scale, floor) * mask. The mask, 1 or 0, keeps the
// padding at zero.
void scale_columns(const float* rows, int64_t count, int64_t stride, float offset,
                   const float* scale, const float* mask, float* out);

// out[r] = max(rows[r] / sum of rows[r], floor) * mask. A row of zeros leaves out[r] as it is.
void normalise_rows(const float* rows, int64_t count, int64_t stride, const float* mask,
                    float* out);

// The sum of weights * log(values), where zeros among the values count as the floor.
double weighted_log_sum(const float* weights, const float* values, int64_t size);

// `sums` holds each row's weighted sum of its neighbours, and is replaced by the row moved
// towards their mean: mixtures[r] - rates[r] * (degrees[r] * mixtures[r] - sums[r]).
SmoothingSums smooth_rows(const float* mixtures, const float* expected, const float* degrees,
                          const float* rates, int64_t count, int64_t stride, float* sums);

// out = max(exp E[log theta], floor) * mask, for theta ~ Dirichlet(gamma). Adds to `sums`, if
// given.
void dirichlet_weights(const float* gamma, const float* mask, int64_t stride, float* out,
                       DirichletSums* sums);

// before = after * (after / before), and each of its rows is added to `totals`.
void repeat_step(const float* after, int64_t count, int64_t stride, float* before, float* totals);

// rows[r] = max(rows[r] * scale, floor) * mask.
void scale_in_place(float* rows, int64_t count, int64_t stride, const float* scale,
                    const float* mask);

}  // namespace storyseg::simd
