#include "text/recurrence.hpp"

#include <algorithm>
#include <numeric>

#include "base/require.hpp"

namespace storyseg {

std::vector<int32_t> rows_nearby(const Sparse& matrix, int64_t reach) {
  require(reach >= 0, "the reach must not be negative");
  reach = std::min(reach, matrix.rows());
  std::vector<int32_t> nearby(matrix.nonzeros()), in_window(matrix.columns);
  const auto change = [&](int64_t row, int32_t by) {
    if (row < 0 || row >= matrix.rows()) return;
    for (int64_t at = matrix.offsets[row]; at < matrix.offsets[row + 1]; ++at)
      in_window[matrix.indices[at]] += by;
  };
  for (int64_t row = 0; row < reach; ++row) change(row, 1);
  for (int64_t row = 0; row < matrix.rows(); ++row) {
    change(row + reach, 1);
    for (int64_t at = matrix.offsets[row]; at < matrix.offsets[row + 1]; ++at)
      nearby[at] = in_window[matrix.indices[at]];
    change(row - reach, -1);
  }
  return nearby;
}

Dense<float> recurrence_shares(const Sparse& matrix, const ColumnChains& chains,
                               const std::vector<int64_t>& limits) {
  require(limits.size() < 16, "there may be at most 15 limits");
  const auto never = static_cast<uint8_t>(limits.size());
  std::vector<uint8_t> back(matrix.nonzeros(), never), on(matrix.nonzeros(), never);
  on.push_back(never);  // takes the writes of what has nothing above it, to spare a branch
  for (int64_t at = 0; at < matrix.nonzeros(); ++at) {
    const int64_t distance = chains.distance_up(at);
    back[at] = static_cast<uint8_t>(std::count_if(limits.begin(), limits.end(),
                                                  [&](int64_t limit) { return limit < distance; }));
    on[std::min<uint32_t>(chains.links[at].above, matrix.nonzeros())] = back[at];
  }
  const std::vector<float> totals = matrix.row_sums();
  Dense<float> shares(matrix.rows(), (never + 1) * (never + 1));
  for (int64_t at = 0; at < matrix.nonzeros(); ++at) {
    const int32_t row = chains.links[at].row;
    if (totals[row] > 0)
      shares.row(row)[back[at] * (never + 1) + on[at]] += matrix.values[at] / totals[row];
  }
  return shares;
}

Dense<float> crossing_links(const Sparse& matrix, const ColumnChains& chains,
                            const std::vector<int64_t>& reaches) {
  constexpr double typical_link = 4;
  const int64_t rows = matrix.rows();
  Dense<float> ratios(rows, reaches.size());
  // A link is entered once, under the shortest reach that takes it in.
  require(std::is_sorted(reaches.begin(), reaches.end()) && reaches.size() < 100,
          "the reaches must ascend");
  if (reaches.empty()) return ratios;
  require(reaches.front() >= 1 && reaches.back() <= 4096, "a reach must be from 1 to 4096");
  std::vector<uint8_t> classes(reaches.back() + 1);
  for (size_t distance = 0; distance < classes.size(); ++distance)
    classes[distance] =
        std::lower_bound(reaches.begin(), reaches.end(), static_cast<int64_t>(distance)) -
        reaches.begin();
  Dense<double> steps(reaches.size(), rows + 1);
  for (int64_t row = 0; row < rows; ++row) {
    for (int64_t at = matrix.offsets[row]; at < matrix.offsets[row + 1]; ++at) {
      const int64_t distance = chains.distance_up(at);
      if (distance > reaches.back()) continue;
      steps.row(classes[distance])[row + 1 - distance] += matrix.values[at];
      steps.row(classes[distance])[row + 1] -= matrix.values[at];
    }
  }
  std::vector<double> entered(rows + 1), crossing(rows + 1), totals(rows + 1);
  for (size_t k = 0; k < reaches.size(); ++k) {
    for (int64_t gap = 0; gap <= rows; ++gap) {
      entered[gap] += steps.row(k)[gap];
      crossing[gap] = entered[gap];
    }
    std::partial_sum(crossing.begin(), crossing.end(), crossing.begin());
    std::partial_sum(crossing.begin(), crossing.end() - 1, totals.begin() + 1);
    for (int64_t gap = 0; gap < rows; ++gap) {
      const int64_t first = std::max<int64_t>(gap - 2 * reaches[k], 0),
                    end = std::min(gap + 2 * reaches[k] + 1, rows);
      ratios.row(gap)[k] =
          static_cast<float>((crossing[gap] + typical_link) /
                             ((totals[end] - totals[first]) / (end - first) + typical_link));
    }
  }
  return ratios;
}

}  // namespace storyseg
