// The inner loops over windows of rows.
#pragma once

#include <array>
#include <cstdint>

namespace storyseg::simd {

// Row r + 1 of `totals` is the sum of rows 0 ... r, scaled to whole numbers. They wrap around, so
// the difference of two that are up to `widest` rows apart is exact, however long the matrix is.
void running_totals(const float* rows, int64_t count, int64_t stride, int64_t widest,
                    int32_t* totals);

// out[g][k] is the cosine between the sums of the rows before and after the gap g, over the pair of
// widths k. It is 0 if either is empty.
void window_cosines(const int32_t* totals, int64_t count, int64_t stride,
                    const std::array<int64_t, 2>* widths, int64_t pairs, float* out,
                    int64_t out_stride);

// Row r of `out` is the mean of max(row, 0) over the `span` rows that end at r, or over all so far.
// With a negative stride, and pointers to the last rows, it is over those that begin there.
void trailing_means(const float* rows, int64_t count, int64_t stride, int64_t span, float* out);

}  // namespace storyseg::simd
