#include "graph/windows.hpp"

#include <algorithm>
#include <cmath>

#include "base/require.hpp"
#include "simd/windows.hpp"

namespace storyseg {
namespace {

constexpr int64_t widest = 256;

// The most rows that a pair of windows covers.
int64_t checked_band(const std::vector<Widths>& widths) {
  require(!widths.empty(), "there must be a pair of window widths");
  int64_t band = 0;
  for (const auto& [before, after] : widths) {
    require(std::min(before, after) >= 1 && std::max(before, after) <= widest,
            "window widths must be from 1 to 256");
    band = std::max(band, before + after);
  }
  return band;
}

// Row `end` has at n the squared length of the sum of the n rows before it. Few rows share a term,
// so that is cheaper to get from their products than from their sums.
Dense<double> squared_sums(const Sparse& vectors, int64_t band) {
  const ColumnChains chains(vectors);
  Dense<double> squares(vectors.rows() + 1, band + 1);
  constexpr int64_t rows_at_once = 128;
  std::vector<float> products(rows_at_once * band);  // by row, then by distance
  for (int64_t first = 0; first < vectors.rows(); first += rows_at_once) {
    const int64_t end = std::min(first + rows_at_once, vectors.rows());
    const auto of_row = [&](int64_t row) { return &products[(row - first) * band]; };
    std::fill(products.begin(), products.end(), 0.0f);
    for (int64_t at = vectors.offsets[first]; at < vectors.offsets[end]; ++at)
      *of_row(chains.links[at].row) += vectors.values[at] * vectors.values[at];
    chains.for_each_pair(
        vectors.offsets[first], vectors.offsets[end], [&](int64_t row) { return row - band + 1; },
        [&](int64_t row, int64_t other, float product) {
          of_row(row)[row - other] += 2 * product;
        });
    for (int64_t row = first; row < end; ++row) {
      double added = 0;
      for (int64_t d = 0; d <= std::min(row, band - 1); ++d)
        squares.row(row + 1)[d + 1] = squares.row(row)[d] + (added += of_row(row)[d]);
    }
  }
  return squares;
}

}  // namespace

Dense<float> window_cosines(const Sparse& vectors, const std::vector<Widths>& widths) {
  const int64_t rows = vectors.rows();
  const Dense<double> squares = squared_sums(vectors, checked_band(widths));
  Dense<float> cosines(rows, widths.size());
  for (int64_t gap = 1; gap < rows; ++gap) {
    for (size_t k = 0; k < widths.size(); ++k) {
      const int64_t before = std::min(widths[k][0], gap),
                    after = std::min(widths[k][1], rows - gap);
      const double left = squares.row(gap)[before], right = squares.row(gap + after)[after];
      const double across = (squares.row(gap + after)[before + after] - left - right) / 2;
      cosines.row(gap)[k] =
          left * right > 1e-20 ? static_cast<float>(across / std::sqrt(left * right)) : 0;
    }
  }
  return cosines;
}

Dense<float> window_cosines(const Dense<float>& vectors, const std::vector<Widths>& widths) {
  checked_band(widths);
  const int64_t rows = vectors.rows();
  Dense<int32_t> totals(rows + 1, vectors.columns());
  simd::running_totals(vectors.row(0), rows, vectors.stride(), widest, totals.row(0));
  Dense<float> cosines(rows, widths.size());
  simd::window_cosines(totals.row(0), rows, totals.stride(), widths.data(), widths.size(),
                       cosines.row(0), cosines.stride());
  return cosines;
}

}  // namespace storyseg
