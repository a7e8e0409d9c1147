#include "graph/windows.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/require.hpp"
#include "simd/linear.hpp"

namespace storyseg {
namespace {

// dots(row, first, out) writes the dot products of `row` with rows first ... row.
template <class Dots>
Dense<float> cosines_from_dots(int64_t rows, const std::vector<Widths>& widths, const Dots& dots) {
  require(!widths.empty(), "there must be a pair of window widths");
  int64_t band = 0;
  for (const auto& [before, after] : widths) {
    require(std::min(before, after) >= 1 && std::max(before, after) <= 256,
            "window widths must be from 1 to 256");
    band = std::max(band, before + after);
  }
  // squares.row(end)[n] is the squared length of the sum of the n rows before `end`.
  Dense<double> squares(rows + 1, band + 1);
  std::vector<float> products(band);
  for (int64_t row = 0; row < rows; ++row) {
    const int64_t back = std::min(row, band - 1);
    dots(row, row - back, products.data());
    double added = -products[back];
    for (int64_t d = 0; d <= back; ++d)
      squares.row(row + 1)[d + 1] = squares.row(row)[d] + (added += 2 * products[back - d]);
  }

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

}  // namespace

Dense<float> window_cosines(const Sparse& vectors, const std::vector<Widths>& widths) {
  const ColumnChains chains(vectors);
  return cosines_from_dots(vectors.rows(), widths, [&](int64_t row, int64_t first, float* out) {
    std::fill_n(out, row - first + 1, 0.0f);
    for (int64_t at = vectors.offsets[row]; at < vectors.offsets[row + 1]; ++at) {
      const float own = vectors.values[at];
      out[row - first] += own * own;
      chains.walk_up(at, first,
                     [&](int64_t other, float value) { out[other - first] += own * value; });
    }
  });
}

Dense<float> window_cosines(const Dense<float>& vectors, const std::vector<Widths>& widths) {
  return cosines_from_dots(vectors.rows(), widths, [&](int64_t row, int64_t first, float* out) {
    simd::dot_rows(vectors.row(first), row - first + 1, vectors.stride(), vectors.row(row), out);
  });
}

}  // namespace storyseg
