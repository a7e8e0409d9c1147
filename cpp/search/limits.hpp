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

  // Both limits at once.
  void meet(const AllowedStarts& other);

  // The fewest and the most stories that all the blocks can make. If they can make none, the first
  // is the greater.
  std::pair<int64_t, int64_t> counts() const;
};

// Limits ends[last] - starts[first]. One block is never too long, nor the whole too short.
AllowedStarts allowed_starts(const std::vector<double>& starts, const std::vector<double>& ends,
                             double shortest, double longest);

// The same for blocks that follow each other without a gap, given the length before each and in
// all.
AllowedStarts allowed_starts(const std::vector<int64_t>& offsets, double shortest, double longest);

}  // namespace storyseg
