#include "search/dp.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/require.hpp"
#include "simd/search.hpp"

namespace storyseg {
namespace {

constexpr double unreachable = std::numeric_limits<double>::infinity();
constexpr int64_t blocks_per_poll = 64;
constexpr double rounding = 1e-11;  // totals this close, relatively, count as a tie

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

double with_rounding(double total) { return total + rounding * (1 + std::abs(total)); }

// Pruning as in PELT: a start whose total at `end` exceeds the cost of starting afresh at `end` can
// never be the best again. The starts that survive are nearly always the latest, so only the oldest
// are dropped, and the rest stay contiguous in memory.
class Pruner {
 public:
  Pruner(const SpanCost& cost, const AllowedStarts& allowed)
      : cost_(cost),
        allowed_(allowed),
        // The bound on a split is tighter for spans that reach some blocks beyond it on either
        // side.
        margin_(cost.split_bound(0, 0, 0) > 0 ? 4 : 0),
        beaten_before_(cost.blocks() + 1) {}

  // The first start that is still in the running, for a story that ends at `end`.
  int64_t first(int64_t end) {
    // A start wins once the story from it has `margin_` blocks, and the minimum length.
    for (const int64_t last = std::min(allowed_.latest[end - 1], end - margin_); won_ <= last;
         ++won_)
      first_ = std::max<int64_t>(first_, beaten_before_[won_]);
    return first_ = std::max(first_, allowed_.earliest[end - 1]);
  }

  // `openings` and `costs` are by start, and the costs are of stories that end at `end`.
  void note(int64_t end, const double* openings, const double* costs) {
    if (end < margin_ || end + margin_ >= static_cast<int64_t>(allowed_.latest.size())) return;
    const double slack = margin_ ? cost_.split_bound(end - margin_, end, end + margin_) : 0;
    const double bar = with_rounding(openings[end] + slack);
    const int64_t last = std::min(allowed_.latest[end - 1], end - margin_);
    int64_t start = first_;
    while (start <= last && openings[start] + costs[start] > bar) ++start;
    beaten_before_[end] = static_cast<int32_t>(start);
  }

 private:
  const SpanCost& cost_;
  const AllowedStarts& allowed_;
  const int64_t margin_;
  std::vector<int32_t> beaten_before_;  // by the start that beats them
  int64_t first_ = 0, won_ = 0;
};

// The best of `count` starts; among ties, the first of those that follow the fewest stories.
// Checking a guess is quicker than finding the least, and the next end need not wait for the check.
int64_t pick(const double* openings, const double* costs, const int32_t* stories_before,
             int64_t count, int64_t guess) {
  const auto rivals = [&](int64_t start) {
    const double bar = with_rounding(openings[start] + costs[start]);
    return simd::count_sums_up_to(openings, costs, count, bar) - 1;
  };
  if (rivals(guess) == 0) return guess;
  const int64_t least = simd::argmin_sum(openings, costs, count);
  if (rivals(least) == 0) return least;
  const double bar = with_rounding(openings[least] + costs[least]);
  int64_t best = least;
  for (int64_t i = count - 1; i >= 0; --i) {
    if (openings[i] + costs[i] <= bar && stories_before[i] <= stories_before[best]) best = i;
  }
  return best;
}

// The best partition when each boundary costs `extra` more. Its objective leaves that out.
std::optional<Partition> best_with_extra(double extra, const SpanCost& cost,
                                         std::vector<double> penalties,
                                         const AllowedStarts& allowed, const Poll& poll) {
  for (double& penalty : penalties) penalty += extra;
  std::optional<Partition> best = best_partition(cost, penalties, allowed, poll);
  if (best) best->objective -= extra * best->boundaries.size();
  return best;
}

// The DP for an exact count, with one row of its table for each number of stories so far.
std::optional<Partition> best_by_table(int64_t stories, const SpanCost& cost,
                                       const std::vector<double>& penalties,
                                       const AllowedStarts& allowed, const Poll& poll) {
  const int64_t blocks = cost.blocks(), width = blocks + 1;
  // openings[k][s]: the best total of k stories that end at s, with the penalty of cutting there.
  std::vector<double> openings((stories + 1) * width, unreachable), costs(blocks + Sweep::spare);
  std::vector<int32_t> last_start((stories + 1) * width);
  std::vector<Pruner> pruners(stories, Pruner(cost, allowed));  // by the stories before
  openings[0] = 0;
  const auto sweep = cost.sweep();
  for (int64_t end = 1; end <= blocks; ++end) {
    if (end % blocks_per_poll == 0) poll();
    const int64_t earliest = allowed.earliest[end - 1], after = allowed.latest[end - 1] + 1;
    sweep->advance(end, earliest, std::max<int64_t>(after - earliest, 0), &costs[earliest]);
    const double penalty = end < blocks ? penalties[end] : 0;
    const int64_t fewest = std::max<int64_t>(1, stories - (blocks - end));
    const int64_t most = std::min(end, end < blocks ? stories - 1 : stories);
    for (int64_t k = fewest; k <= most; ++k) {
      const double* before = &openings[(k - 1) * width];
      const int64_t first = pruners[k - 1].first(end),
                    count = (k == 1 ? std::min<int64_t>(after, 1) : after) - first;
      if (count <= 0) continue;
      const int64_t best = first + simd::argmin_sum(before + first, &costs[first], count);
      openings[k * width + end] = before[best] + costs[best] + penalty;
      last_start[k * width + end] = static_cast<int32_t>(best);
      pruners[k - 1].note(end, before, costs.data());
    }
  }
  Partition partition{std::vector<int64_t>(stories - 1), openings.back()};
  if (!(partition.objective < unreachable)) return std::nullopt;
  for (int64_t k = stories, at = blocks; k > 1; --k) {
    at = partition.boundaries[k - 2] = last_start[k * width + at];
  }
  return partition;
}

}  // namespace

std::optional<Partition> best_partition(const SpanCost& cost, const std::vector<double>& penalties,
                                        const AllowedStarts& allowed, const Poll& poll) {
  const int64_t blocks = cost.blocks();
  check_problem(blocks, penalties, allowed);
  const auto sweep = cost.sweep();
  // openings[s]: the best total before s, with the penalty of cutting there.
  std::vector<double> openings(blocks + 1, unreachable), costs(blocks + Sweep::spare);
  std::vector<int32_t> last_start(blocks + 1), stories_before(blocks + 1);
  openings[0] = 0;
  Pruner pruner(cost, allowed);
  for (int64_t end = 1; end <= blocks; ++end) {
    if (end % blocks_per_poll == 0) poll();
    const int64_t first = pruner.first(end);
    const int64_t count = std::max<int64_t>(allowed.latest[end - 1] - first + 1, 0);
    sweep->advance(end, first, count, costs.data() + first);
    if (count == 0) continue;
    const int64_t guess = std::max<int64_t>(last_start[end - 1] - first, 0);
    const int64_t best =
        first + pick(&openings[first], &costs[first], &stories_before[first], count, guess);
    openings[end] = openings[best] + costs[best] + (end < blocks ? penalties[end] : 0);
    last_start[end] = static_cast<int32_t>(best);
    stories_before[end] = stories_before[best] + 1;
    pruner.note(end, openings.data(), costs.data());
  }
  if (!(openings[blocks] < unreachable)) return std::nullopt;
  Partition partition{{}, openings[blocks]};
  for (int64_t at = last_start[blocks]; at > 0; at = last_start[at]) {
    partition.boundaries.push_back(at);
  }
  std::reverse(partition.boundaries.begin(), partition.boundaries.end());
  return partition;
}

// The search moves the penalty out from `guess` in growing steps, until it has partitions with too
// few and with too many stories. Each next trial is the penalty at which those two tie. If that
// gives no count between theirs, no penalty does.
std::optional<Partition> nearest_partition(int64_t stories, double guess, const SpanCost& cost,
                                           const std::vector<double>& penalties,
                                           const AllowedStarts& allowed, const Poll& poll) {
  constexpr int most_trials = 60;
  constexpr double largest_step = 1e15;
  const auto [fewest, most] = allowed.counts();
  stories = std::min(std::max(stories, fewest), most);
  std::optional<Partition> fewer, more;
  double extra = guess, step = std::max(std::abs(guess), 1.0) / 2;
  for (int trial = 0; trial < most_trials && step < largest_step; ++trial) {
    std::optional<Partition> found = best_with_extra(extra, cost, penalties, allowed, poll);
    if (!found || found->stories() == stories) return found;
    if (fewer && more &&
        (found->stories() <= fewer->stories() || found->stories() >= more->stories()))
      break;
    (found->stories() < stories ? fewer : more) = std::move(found);
    if (fewer && more) {
      extra = (fewer->objective - more->objective) / (more->stories() - fewer->stories());
    } else {
      extra += more ? step : -step;
      step *= 4;
    }
  }
  if (!fewer || !more) return fewer ? fewer : more;
  return stories - fewer->stories() <= more->stories() - stories ? fewer : more;
}

void check_table_size(int64_t stories, int64_t blocks) {
  if (stories * (blocks + 1) > 60'000'000)  // 960 MB
    throw InputError("stories x blocks must be at most 60 million, and it has " +
                     std::to_string(blocks) + " blocks");
}

std::optional<Partition> best_partition_of(int64_t stories, const SpanCost& cost,
                                           const std::vector<double>& penalties,
                                           const AllowedStarts& allowed, const Poll& poll) {
  const int64_t blocks = cost.blocks();
  check_problem(blocks, penalties, allowed);
  require(stories > 0, "the number of stories must be positive");
  if (stories > blocks) return std::nullopt;
  check_table_size(stories, blocks);
  // Each trial of a penalty goes through the cost anew, which pays only against many rows of the
  // table. A cost that cannot be pruned takes longer to go through.
  const int64_t many = cost.split_bound(0, 0, 0) < unreachable ? 40 : 400;
  if (stories >= many) {
    std::optional<Partition> nearest =
        nearest_partition(stories, 0, cost, penalties, allowed, poll);
    if (!nearest || nearest->stories() == stories) return nearest;
  }
  return best_by_table(stories, cost, penalties, allowed, poll);
}

}  // namespace storyseg
