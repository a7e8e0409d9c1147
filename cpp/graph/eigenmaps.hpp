// Laplacian eigenmaps: L v = lambda C v (Eq. 13 of Chen et al.), with V' C V = I.
#pragma once

#include <vector>

#include "base/dense.hpp"
#include "base/parallel.hpp"
#include "base/sparse.hpp"
#include "graph/eigensolvers.hpp"

namespace storyseg {

struct Embedding {
  std::vector<double> values;  // ascending
  Dense<double> vectors;       // nodes x dimensions
};

// The eigenvectors with the smallest eigenvalues, leaving out the constant one.
// - A node without edges gets a row of zeros.
// - A graph in c parts has c - 1 further solutions of value 0, which tell its largest parts apart.
// - Where there are too few solutions, the last columns are zeros and their values NaN.
// - If the iterative solver does not converge, it throws NotConverged.
Embedding eigenmaps(Sparse graph, int64_t dimensions, const SolverOptions& options,
                    const Poll& poll);

}  // namespace storyseg
