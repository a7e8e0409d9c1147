#include "base/sparse.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

#include "base/require.hpp"

namespace storyseg {

// No loop here goes along a single row, whose length could not be predicted.
const char* fault_in(simd::SparseRows matrix, int64_t nonzeros, int64_t columns) {
  constexpr int64_t most = std::numeric_limits<int32_t>::max();
  const auto [offsets, indices, values, rows] = matrix;
  if (rows < 0 || offsets[0] != 0 || offsets[rows] != nonzeros ||
      !std::is_sorted(offsets, offsets + rows + 1))
    return "the row offsets of a sparse matrix do not match its contents";
  if (columns < 0 || columns >= most || rows >= most || nonzeros >= most)
    return "a sparse matrix must have under 2^31 rows, columns and nonzeros";
  // These loops are branch-free, so that compilers can vectorise them.
  int32_t outside = 0, falls = 0, infinite = 0;
  for (int64_t at = 0; at < nonzeros; ++at) {
    outside |= (indices[at] < 0) | (indices[at] >= static_cast<int32_t>(columns));
    infinite |= !(std::abs(values[at]) <= std::numeric_limits<float>::max());
  }
  for (int64_t at = 1; at < nonzeros; ++at) falls += indices[at] <= indices[at - 1];
  for (int64_t row = 1; row < rows; ++row) {  // they may fall where a row starts
    const int64_t at = offsets[row];
    if (at > 0 && at < offsets[row + 1]) falls -= indices[at] <= indices[at - 1];
  }
  if (outside || falls) return "the columns of a sparse row must ascend and lie inside the matrix";
  return infinite ? "a sparse matrix must hold finite values" : nullptr;
}

void Sparse::validate() const {
  require(values.size() == indices.size(),
          "a sparse matrix must have a value for each column index");
  const char* fault = fault_in(slice(0, rows()), nonzeros(), columns);
  require(!fault, fault);
}

void Sparse::require_non_negative(const char* message) const {
  require(std::all_of(values.begin(), values.end(), [](float value) { return value >= 0; }),
          message);
}

std::vector<float> Sparse::row_sums() const {
  std::vector<float> sums(rows());
  for (int64_t row = 0; row < rows(); ++row) {
    sums[row] = static_cast<float>(
        std::accumulate(values.begin() + offsets[row], values.begin() + offsets[row + 1], 0.0));
  }
  return sums;
}

std::vector<int64_t> Sparse::balanced_ranges() const {
  // About 0.1 ms of work: long enough to hide the hand-out, short enough to balance.
  constexpr int64_t work_per_range = 8192;
  std::vector<int64_t> edges{0};
  for (int64_t row = 1; row <= rows(); ++row) {
    const int64_t work = offsets[row] - offsets[edges.back()] + row - edges.back();
    if (work >= work_per_range || row == rows()) edges.push_back(row);
  }
  return edges;
}

ColumnChains::ColumnChains(const Sparse& matrix) : links(matrix.nonzeros() + 1) {
  // The starts of rows are marked and then counted, which spares a mispredicted loop for each row.
  for (int64_t row = 1; row < matrix.rows(); ++row) ++links[matrix.offsets[row]].row;
  links.pop_back();
  std::vector<int32_t> lowest(matrix.columns, -1);
  for (int32_t at = 0, row = 0; at < matrix.nonzeros(); ++at) {
    row += links[at].row;
    links[at] = {std::exchange(lowest[matrix.indices[at]], at), row, matrix.values[at]};
  }
}

}  // namespace storyseg
