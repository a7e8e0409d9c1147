// The inner loops of dense and banded linear algebra.
#pragma once

#include <cstdint>

namespace storyseg::simd {

// True if no value is NaN or infinite. The values must make a whole number of padded rows.
bool are_finite(const float* values, int64_t size);
bool are_finite(const double* values, int64_t size);

// out = a_weight * a + b_weight * b. `out` may be one of the inputs.
void blend(const float* a, float a_weight, const float* b, float b_weight, int64_t size,
           float* out);

// out[r] = rows[r] . query.
void dot_rows(const float* rows, int64_t count, int64_t stride, const float* query, float* out);

// A lower band matrix holds entry (i, j) at (i + 1) * band + j. Called for each row in turn, this
// leaves its Cholesky factor there, with the diagonal inverted. False unless positive definite.
bool band_cholesky_row(double* matrix, int64_t band, int64_t row);

// Solves L L' x = x in place, with that factor.
void band_solve(const double* factor, int64_t size, int64_t band, double* x);

// Lists each (max(cosines[i], 0) + floor) * decays[i] that is over 0, with first + i as its column,
// and returns their number. It goes on to the end of a whole vector, in `cosines` and in both
// lists. `weights` may be `cosines` itself, or lie before it.
int64_t keep_edges(const float* cosines, const float* decays, float floor, int32_t first,
                   int64_t count, float* weights, int32_t* columns);

}  // namespace storyseg::simd
