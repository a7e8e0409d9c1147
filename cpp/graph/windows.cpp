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
  // reaching.row(i)[d] is the dot product of row i with the sum of rows i - d ... i.
  Dense<double> reaching(rows, band);
  std::vector<float> products(band);
  for (int64_t row = 0; row < rows; ++row) {
    const int64_t back = std::min(row, band - 1);
    dots(row, row - back, products.data());
    double total = 0;
    for (int64_t d = 0; d <= back; ++d) reaching.row(row)[d] = total += products[back - d];
  }
  const auto squared_length = [&](int64_t first, int64_t end) {
    double total = 0;
    for (int64_t i = first; i < end; ++i)
      total += 2 * reaching.row(i)[i - first] - reaching.row(i)[0];
    return total;
  };

  Dense<float> cosines(rows, widths.size());
  for (int64_t gap = 1; gap < rows; ++gap) {
    for (size_t k = 0; k < widths.size(); ++k) {
      const int64_t first = std::max<int64_t>(gap - widths[k][0], 0),
                    end = std::min(gap + widths[k][1], rows);
      double across = 0;
      for (int64_t i = gap; i < end; ++i)
        across += reaching.row(i)[i - first] - reaching.row(i)[i - gap];
      const double squares = squared_length(first, gap) * squared_length(gap, end);
      cosines.row(gap)[k] = squares > 1e-20 ? static_cast<float>(across / std::sqrt(squares)) : 0;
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
    simd::dot_rows(vectors.row(first), row - first + 1, vectors.stride(),
                             vectors.row(row), out);
  });
}

}  // namespace storyseg
