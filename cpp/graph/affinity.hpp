// Eq. 8 of Chen et al.: s_ij = (max(cos(x_i, x_j), 0) + floor) * decay^|i - j|, and s_ii = 0.
#pragma once

#include <vector>

#include "base/dense.hpp"
#include "base/parallel.hpp"
#include "base/sparse.hpp"

namespace storyseg {

struct AffinityOptions {
  double decay;
  float floor;
  int64_t band;                 // the largest |i - j| that gets an edge
  std::vector<int64_t> labels;  // a story for each block, or empty; edges stay within a story
};

// Both overloads give a symmetric matrix with no stored zeros. A vector of zeros has cosine 0.
Sparse affinity(const Sparse& vectors, const AffinityOptions& options, const Execution& execution);
Sparse affinity(Dense<float> vectors, const AffinityOptions& options, const Execution& execution);

}  // namespace storyseg
