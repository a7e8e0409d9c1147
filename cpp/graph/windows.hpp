// How alike the text is on the two sides of each gap.
#pragma once

#include <array>
#include <vector>

#include "base/dense.hpp"
#include "base/sparse.hpp"

namespace storyseg {

// The sizes of a pair of windows, in rows: the one before a gap, and the one after it.
using Widths = std::array<int64_t, 2>;

// out[g][k] is the cosine between the sums of the two windows widths[k] at the gap before row g.
// A window stops at either end, and an empty one gives 0.
Dense<float> window_cosines(const Sparse& vectors, const std::vector<Widths>& widths);
Dense<float> window_cosines(const Dense<float>& vectors, const std::vector<Widths>& widths);

}  // namespace storyseg
