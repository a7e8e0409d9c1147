// Where else in a programme each block's terms occur.
#pragma once

#include <vector>

#include "base/dense.hpp"
#include "base/sparse.hpp"

namespace storyseg {

// For each nonzero, how many rows within `reach` on either side have its column, its own included.
std::vector<int32_t> rows_nearby(const Sparse& matrix, int64_t reach);

// For each row, its values shared out by how far back and how far on their column next occurs.
// A distance falls in class c if c of the ascending `limits` lie below it; never is the last class.
// The share of classes (back, on) is in column back * (limits + 1) + on.
Dense<float> recurrence_shares(const Sparse& matrix, const ColumnChains& chains,
                               const std::vector<int64_t>& limits);

// A link joins a nonzero to the one above it in its column, and weighs what the lower one does. For
// the gap before each row and for each reach: the weight of the links of up to that many rows that
// cross it, over the mean of that within twice the reach. Both have a typical link added.
Dense<float> crossing_links(const Sparse& matrix, const ColumnChains& chains,
                            const std::vector<int64_t>& reaches);

}  // namespace storyseg
