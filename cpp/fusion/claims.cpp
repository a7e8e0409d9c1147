#include "fusion/claims.hpp"

#include <algorithm>
#include <numeric>
#include <queue>
#include <tuple>

#include "base/require.hpp"

namespace storyseg {

namespace {

// The most gaps in reach on one side. The cap keeps the time linear among empty blocks.
constexpr int32_t most_gaps = 64;
constexpr double negligible = 0.01;  // a gap with less in reach just keeps its own chance

struct Gap {
  double promise;
  int32_t at, first, end;  // the gap, and the range of the gaps in its reach

  bool operator<(const Gap& other) const {
    return std::tie(promise, other.at) < std::tie(other.promise, at);
  }
};

std::vector<Gap> gaps_of(const std::vector<int64_t>& offsets, int32_t size, int64_t reach) {
  std::vector<Gap> gaps;
  for (int32_t at = 0, first = 0, end = 0; at < size; ++at) {
    while (first < at && (offsets[first] < offsets[at] - reach || at - first > most_gaps)) ++first;
    while (end <= at ||
           (end < size && offsets[end] - offsets[at] <= reach && end - at <= most_gaps))
      ++end;
    gaps.push_back({0, at, first, end});
  }
  return gaps;
}

}  // namespace

std::vector<double> claims(std::vector<double> chances, const std::vector<int64_t>& offsets,
                           int64_t reach, double company) {
  require(offsets.size() >= chances.size() && reach >= 0, "each gap must have a place");
  require(company >= 0 && company < 1e9, "the weight of company is out of range");
  const auto left_around = [&](const Gap& gap) {
    return std::accumulate(chances.begin() + gap.first, chances.begin() + gap.end, 0.0);
  };
  const auto promise = [&](const Gap& gap, double left) {
    return chances[gap.at] + company * std::min(left, 1.0);
  };
  std::priority_queue<Gap> waiting;
  for (Gap& gap : gaps_of(offsets, chances.size(), reach)) {
    const double left = left_around(gap);
    gap.promise = promise(gap, left);
    if (left > negligible) waiting.push(gap);
  }
  std::vector<double> claimed(chances.size());
  while (!waiting.empty()) {
    Gap gap = waiting.top();
    waiting.pop();
    const double left = left_around(gap), own = chances[gap.at];
    if (!(left > negligible)) continue;
    if (const double now = promise(gap, left); now < gap.promise) {  // others have claimed since
      gap.promise = now;
      waiting.push(gap);
      continue;
    }
    claimed[gap.at] = std::min(left, 1.0);
    const double kept = left > 1 && left > own ? (left - 1) / (left - own) : 0;
    for (int32_t at = gap.first; at < gap.end; ++at) chances[at] *= at == gap.at ? 0 : kept;
  }
  for (size_t at = 0; at < chances.size(); ++at) claimed[at] += chances[at];
  return claimed;
}

double sharpness(const std::vector<double>& claims) {
  // Smoothed with one more boundary of this sharpness, so that a few claims cannot give an extreme.
  constexpr double usual = 0.3;
  return std::inner_product(claims.begin(), claims.end(), claims.begin(), usual) /
         std::accumulate(claims.begin(), claims.end(), 1.0);
}

}  // namespace storyseg
