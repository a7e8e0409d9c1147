#include "search/margins.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <memory>

#include "base/require.hpp"
#include "simd/search.hpp"

namespace storyseg {
namespace {

// The cost of every span of up to `horizon` blocks: by its end, then by its start.
class Spans {
 public:
  Spans(const SpanCost& cost, int64_t horizon, const Poll& poll)
      : horizon_(std::min(horizon, cost.blocks())),
        costs_(new double[cost.blocks() * horizon_ + Sweep::spare]) {
    const auto sweep = cost.sweep();
    for (int64_t end = 1; end <= cost.blocks(); ++end) {
      if (end % 256 == 0) poll();
      const int64_t first = first_start(end);
      sweep->advance(end, first, end - first, &costs_[(end - 1) * horizon_]);
    }
  }

  int64_t first_start(int64_t end) const { return std::max<int64_t>(end - horizon_, 0); }
  const double* ending_at(int64_t end) const { return &costs_[(end - 1) * horizon_]; }

 private:
  int64_t horizon_;
  std::unique_ptr<double[]> costs_;
};

// The latest few totals are read one at a time, since a SIMD load of values that were just stored
// singly stalls the CPU.
constexpr int64_t just_written = 4;

void write_margins(const Spans& spans, int64_t blocks, double penalty, double* margins) {
  // before[b] and after[b] are the best totals on either side of a boundary at b.
  std::vector<double> before(blocks + 1),
      after(blocks + 1, std::numeric_limits<double>::infinity());
  for (int64_t end = 1; end <= blocks; ++end) {
    const int64_t first = spans.first_start(end), settled = std::max(end - just_written, first);
    const double* costs = spans.ending_at(end);
    double least = simd::min_sum(&before[first], costs, settled - first);
    for (int64_t start = settled; start < end; ++start)
      least = std::min(least, before[start] + costs[start - first]);
    before[end] = least + penalty;
  }

  // A partition has no boundary at b when one of its stories starts before b and ends after it.
  // Going backwards, after[s] for s < b has so far seen just those stories.
  after[blocks] = 0;
  for (int64_t end = blocks; end > 1; --end) {
    const int64_t first = spans.first_start(end), block = end - 1;
    simd::lower_to_sum(&after[first], spans.ending_at(end), after[end] + penalty, end - first);
    margins[block] = simd::min_sum(&before[first], &after[first], block - first) -
                     (before[block] + after[block]);
  }
}

}  // namespace

Dense<double> cut_margins(const SpanCost& cost, const std::vector<double>& penalties,
                          int64_t horizon, const Poll& poll) {
  require(horizon >= 2 && horizon <= 4096, "the horizon must be from 2 to 4096");
  const Spans spans(cost, horizon, poll);
  Dense<double> margins(penalties.size(), cost.blocks());
  for (size_t i = 0; i < penalties.size(); ++i) {
    require(std::isfinite(penalties[i]), "penalties must be finite");
    write_margins(spans, cost.blocks(), penalties[i], margins.row(i));
  }
  return margins;
}

}  // namespace storyseg
