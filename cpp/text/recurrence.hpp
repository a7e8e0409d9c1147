// Where else in a programme each block's terms occur.
#pragma once

#include <vector>

#include "base/dense.hpp"
#include "base/sparse.hpp"

namespace storyseg {

// For each nonzero, how many rows within `reach` on either side have its column, its own included.
std::vector<int32_t> rows_nearby(const Sparse& matrix, int64_t reach);

// For each row, the share of its values in each class of recurrence. A nonzero's class is a pair:
// the distance back to the last row with its column, and the distance on to the next. A distance is
// in bin c if c of the ascending `limits` lie below it, and "never" is in the last bin. The pair
// (back, on) is in column back * (limits.size() + 1) + on.
Dense<float> recurrence_shares(const Sparse& matrix, const ColumnChains& chains,
                               const std::vector<int64_t>& limits);

// How strongly repeated terms tie the two sides of each gap. A link joins a nonzero to the one
// above it in its column, and has the lower one's value. For the gap before each row and for each
// reach, it gives the total of the crossing links of up to that many rows, divided by the mean of
// that total within twice the reach. Both are smoothed by adding a typical link.
Dense<float> crossing_links(const Sparse& matrix, const ColumnChains& chains,
                            const std::vector<int64_t>& reaches);

}  // namespace storyseg
