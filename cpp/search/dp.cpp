#include "search/dp.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "base/require.hpp"
#include "simd/search.hpp"

namespace storyseg {
namespace {

constexpr double unreachable = std::numeric_limits<double>::infinity();
constexpr int64_t blocks_per_poll = 64;
constexpr int64_t blocks_per_prune = 4;  // a pass costs more than a few idle candidates do

void check_problem(int64_t blocks, const std::vector<double>& penalties,
                   const AllowedStarts& allowed) {
  require(blocks > 0 && blocks < std::numeric_limits<int32_t>::max(),
          "there must be from 1 to 2^31 blocks");
  const auto size = static_cast<size_t>(blocks);
  require(
      penalties.size() == size && allowed.earliest.size() == size && allowed.latest.size() == size,
      "penalties and limits need one value per block");
  require(std::is_sorted(allowed.earliest.begin(), allowed.earliest.end()) &&
              std::is_sorted(allowed.latest.begin(), allowed.latest.end()),
          "the allowed starts must never fall");
  for (int64_t i = 0; i < blocks; ++i) {
    require(allowed.earliest[i] >= 0 && allowed.earliest[i] <= i && allowed.latest[i] >= -1 &&
                allowed.latest[i] <= i,
            "a story cannot start after its end or before the first block");
    require(std::abs(penalties[i]) < 1e100, "penalties must be finite");
  }
}

// Totals this close differ by rounding alone, and count as a tie.
double tie_margin(double total) { return 1e-11 * (1 + std::abs(total)); }

// The starts still in the running, in ascending order.
class Candidates {
 public:
  const int32_t* starts() const { return starts_.data() + first_; }
  const double* openings() const { return openings_.data() + first_; }
  int64_t size() const { return static_cast<int64_t>(starts_.size()) - first_; }

  // `opening` is the best total before `start`, with the penalty of cutting there.
  void add(int64_t start, double opening) {
    starts_.push_back(static_cast<int32_t>(start));
    openings_.push_back(opening);
    beaten_by_.push_back(never);
  }

  void drop_before(int64_t earliest) {
    while (size() > 0 && starts_[first_] < earliest) ++first_;
  }

  // PELT's rule. A start up to `last_start` whose total at `end` is above `bar` loses to the start
  // `end` ever after, but only once that is among the starts that `have_won`.
  void prune(const double* costs, int64_t end, double bar, int64_t last_start, int64_t have_won) {
    const int64_t count = size();
    int64_t kept = 0;
    for (int64_t i = 0; i < count; ++i) {
      const int64_t at = first_ + i;
      const int32_t beaten_by =
          std::min(beaten_by_[at], openings_[at] + costs[i] > bar && starts_[at] <= last_start
                                       ? static_cast<int32_t>(end)
                                       : never);
      starts_[kept] = starts_[at];
      openings_[kept] = openings_[at];
      beaten_by_[kept] = beaten_by;
      kept += beaten_by > have_won;
    }
    first_ = 0;
    starts_.resize(kept);
    openings_.resize(kept);
    beaten_by_.resize(kept);
  }

 private:
  static constexpr int32_t never = std::numeric_limits<int32_t>::max();
  std::vector<int32_t> starts_, beaten_by_;
  std::vector<double> openings_;
  int64_t first_ = 0;
};

// The best candidate; among ties, the one that follows the fewest stories.
int64_t pick(const Candidates& candidates, const double* costs,
             const std::vector<int32_t>& stories_before) {
  const double* openings = candidates.openings();
  const int32_t* starts = candidates.starts();
  int64_t best = simd::argmin_sum(openings, costs, candidates.size());
  const double least = openings[best] + costs[best], bar = least + tie_margin(least);
  for (int64_t i = 0; i < candidates.size(); ++i) {
    if (openings[i] + costs[i] <= bar && stories_before[starts[i]] < stories_before[starts[best]]) {
      best = i;
    }
  }
  return best;
}

}  // namespace

std::optional<Partition> best_partition(const SpanCost& cost, const std::vector<double>& penalties,
                                        const AllowedStarts& allowed, const Poll& poll) {
  const int64_t blocks = cost.blocks();
  check_problem(blocks, penalties, allowed);
  const auto sweep = cost.sweep();
  std::vector<double> totals(blocks + 1, unreachable), costs(blocks);
  std::vector<int32_t> last_start(blocks + 1), stories_before(blocks + 1);
  totals[0] = 0;
  const auto opening = [&](int64_t start) { return start ? totals[start] + penalties[start] : 0; };

  // The bound on a split is tighter for spans that reach some blocks beyond it on either side.
  const int64_t margin = cost.split_bound(0, 0, 0) > 0 ? blocks_per_prune : 0;
  Candidates candidates;
  int64_t waiting = 0;  // the first start that is not yet a candidate
  for (int64_t end = 1; end <= blocks; ++end) {
    if (end % blocks_per_poll == 0) poll();
    for (; waiting <= allowed.latest[end - 1]; ++waiting) {
      if (totals[waiting] < unreachable) candidates.add(waiting, opening(waiting));
    }
    candidates.drop_before(allowed.earliest[end - 1]);
    const int64_t horizon = candidates.size() ? candidates.starts()[0] : waiting;
    sweep->advance(end, horizon, candidates.starts(), candidates.size(), costs.data());
    if (candidates.size() == 0) continue;

    const int64_t best = pick(candidates, costs.data(), stories_before);
    totals[end] = candidates.openings()[best] + costs[best];
    last_start[end] = candidates.starts()[best];
    stories_before[end] = stories_before[last_start[end]] + 1;
    if (end % blocks_per_prune != 0 || end >= blocks - margin || end < margin) continue;
    const double bar = opening(end) + cost.split_bound(end - margin, end, end + margin);
    if (bar < unreachable) {
      // A start wins once the story from it has `margin` blocks, and the minimum length.
      candidates.prune(costs.data(), end, bar + tie_margin(bar), end - margin,
                       std::min(allowed.latest[end], end + 1 - margin));
    }
  }
  if (!(totals[blocks] < unreachable)) return std::nullopt;
  Partition partition{{}, totals[blocks]};
  for (int64_t at = last_start[blocks]; at > 0; at = last_start[at]) {
    partition.boundaries.push_back(at);
  }
  std::reverse(partition.boundaries.begin(), partition.boundaries.end());
  return partition;
}

void check_table_size(int64_t stories, int64_t blocks) {
  if (stories * (blocks + 1) > 60'000'000)  // 720 MB
    throw InputError("stories x blocks must be at most 60 million, and it has " +
                     std::to_string(blocks) + " blocks");
}

std::optional<Partition> best_partition_of(int64_t stories, const SpanCost& cost,
                                           const std::vector<double>& penalties,
                                           const AllowedStarts& allowed, const Poll& poll) {
  const int64_t blocks = cost.blocks(), width = blocks + 1;
  check_problem(blocks, penalties, allowed);
  require(stories > 0, "the number of stories must be positive");
  if (stories > blocks) return std::nullopt;
  check_table_size(stories, blocks);

  // openings[k][s]: the best total of k stories that end at s, with the penalty of cutting there.
  std::vector<double> openings((stories + 1) * width, unreachable), costs(blocks);
  std::vector<int32_t> last_start((stories + 1) * width), all_starts(blocks);
  std::iota(all_starts.begin(), all_starts.end(), 0);
  openings[0] = 0;
  const auto sweep = cost.sweep();
  for (int64_t end = 1; end <= blocks; ++end) {
    if (end % blocks_per_poll == 0) poll();
    const int64_t first = allowed.earliest[end - 1];
    const int64_t count = std::max<int64_t>(allowed.latest[end - 1] - first + 1, 0);
    sweep->advance(end, first, &all_starts[first], count, costs.data());
    const double penalty = end < blocks ? penalties[end] : 0;
    const int64_t fewest = std::max<int64_t>(1, stories - (blocks - end));
    const int64_t most = std::min(end, end < blocks ? stories - 1 : stories);
    for (int64_t k = fewest; k <= most && count > 0; ++k) {
      const double* before = &openings[(k - 1) * width + first];
      const int64_t best = simd::argmin_sum(before, costs.data(), count);
      openings[k * width + end] = before[best] + costs[best] + penalty;
      last_start[k * width + end] = static_cast<int32_t>(first + best);
    }
  }
  Partition partition{std::vector<int64_t>(stories - 1), openings.back()};
  if (!(partition.objective < unreachable)) return std::nullopt;
  for (int64_t k = stories, at = blocks; k > 1; --k) {
    at = partition.boundaries[k - 2] = last_start[k * width + at];
  }
  return partition;
}

}  // namespace storyseg
