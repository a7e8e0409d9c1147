// The structure of a square graph.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "base/require.hpp"
#include "base/sparse.hpp"

namespace storyseg {

inline void require_symmetric(const Sparse& graph) {
  require(graph.rows() == graph.columns, "the graph must be square");
  // Allows for the rounding of a cosine that was worked out once from each side.
  const auto close = [](float a, float b) { return std::abs(a - b) <= 1e-5f * std::min(a, b); };
  // Going down the rows, each row's entries above the diagonal are asked for in their own order.
  std::vector<int64_t> next(graph.rows());
  for (int64_t row = 0; row < graph.rows(); ++row) {
    int64_t at = graph.offsets[row];
    for (; at < graph.offsets[row + 1] && graph.indices[at] < row; ++at) {
      const int64_t column = graph.indices[at], mirror = next[column]++;
      require(mirror < graph.offsets[column + 1] && graph.indices[mirror] == row &&
                  close(graph.values[at], graph.values[mirror]),
              "the graph must be symmetric");
    }
    const bool has_diagonal = at < graph.offsets[row + 1] && graph.indices[at] == row;
    next[row] = has_diagonal ? at + 1 : at;
  }
  require(std::equal(next.begin(), next.end(), graph.offsets.begin() + 1),
          "the graph must be symmetric");
}

// Splits the nodes of a symmetric graph into the shortest runs of consecutive nodes with no edge
// between two runs. Returns where each run starts, and then the number of nodes.
inline std::vector<int64_t> closed_runs(const Sparse& graph) {
  std::vector<int64_t> edges{0};
  int64_t reach = 0;
  for (int64_t row = 0; row < graph.rows(); ++row) {
    if (graph.offsets[row + 1] > graph.offsets[row]) {
      reach = std::max<int64_t>(reach, graph.indices[graph.offsets[row + 1] - 1]);
    }
    if (reach <= row) edges.push_back(row + 1);
  }
  return edges;
}

}  // namespace storyseg
