// Exact dynamic programming over a span cost.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "base/parallel.hpp"
#include "search/cost.hpp"
#include "search/limits.hpp"

namespace storyseg {

struct Partition {
  std::vector<int64_t> boundaries;  // the blocks that start a story, less block 0
  double objective;

  int64_t stories() const { return static_cast<int64_t>(boundaries.size()) + 1; }
};

// Both searches minimise the spans' costs plus penalties[b] for each boundary b, and give nothing
// if the limits allow no partition.

// The best partition into any number of stories; on a tie, the fewest. Its time is linear in the
// number of blocks when spans are bounded.
std::optional<Partition> best_partition(const SpanCost& cost, const std::vector<double>& penalties,
                                        const AllowedStarts& allowed, const Poll& poll);

// Throws if best_partition_of would need too much memory for its table.
void check_table_size(int64_t stories, int64_t blocks);

// The best partition into exactly `stories` stories.
std::optional<Partition> best_partition_of(int64_t stories, const SpanCost& cost,
                                           const std::vector<double>& penalties,
                                           const AllowedStarts& allowed, const Poll& poll);

// Of the partitions that are best when some one number is added to every penalty, the one whose
// count is nearest to `stories`. It is also the best of its own count. `guess` is the first number
// to try, and the objective leaves it out.
std::optional<Partition> nearest_partition(int64_t stories, double guess, const SpanCost& cost,
                                           const std::vector<double>& penalties,
                                           const AllowedStarts& allowed, const Poll& poll);

}  // namespace storyseg
