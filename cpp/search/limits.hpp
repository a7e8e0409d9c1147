// Limits on story length, as the range of blocks at which each story may start.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

namespace storyseg {

// The story that ends with block i may start at blocks earliest[i] ... latest[i]. Neither bound
// ever falls. Any limit on length, in any unit, takes this form.
struct AllowedStarts {
  std::vector<int64_t> earliest, latest;

  // Narrows these limits so that `other` holds too.
  void meet(const AllowedStarts& other);

  // The fewest and the most stories that the limits allow. If they allow no partition, the first is
  // greater than the second.
  std::pair<int64_t, int64_t> counts() const;
};

// The starts that keep each story's length, ends[last] - starts[first], between `shortest` and
// `longest`. A single block never counts as too long, nor the whole programme as too short.
AllowedStarts allowed_starts(const std::vector<double>& starts, const std::vector<double>& ends,
                             double shortest, double longest);

// Likewise for blocks that follow each other without a gap. `offsets` has the length before each
// block, and then the total.
AllowedStarts allowed_starts(const std::vector<int64_t>& offsets, double shortest, double longest);

}  // namespace storyseg
