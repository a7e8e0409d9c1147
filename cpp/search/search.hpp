// The search that turns any method's scores into boundaries, within the user's limits.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "base/parallel.hpp"
#include "search/cost.hpp"
#include "search/dp.hpp"
#include "search/limits.hpp"
#include "text/cutter.hpp"

namespace storyseg {

// A method's scores for one programme. Each list has a value for every block, or is empty.
struct Scores {
  std::shared_ptr<SpanCost> cost;
  std::vector<double> rewards;      // taken off the penalty of a boundary
  std::vector<double> confidences;  // the chance that a boundary there is real
  std::vector<double> otherness;    // a unit is `other` if the sum over its words is positive
  // If given, a request for some number of stories leaves `other` units out of the count, and has
  // this prior on length: LengthCost's too_short and too_long, in units of the mean story.
  std::optional<std::array<double, 2>> balance;

  bool is_other(const Blocks& blocks, int64_t first, int64_t end) const;
};

// The options that a user may give with any method: a number of stories, and limits on their
// length.
struct Request {
  std::optional<int64_t> stories;
  int64_t min_words = 0;
  double min_seconds = 0;
  Longest longest;
  double granularity = 1;
};

// These blocks cannot be grouped as asked, though finer ones might.
struct NoPartition : InputError {
  explicit NoPartition(int64_t blocks) : InputError("its " + std::to_string(blocks) + " blocks") {}
};

// Throws NoPartition if these blocks cannot meet the request. It is much cheaper than scoring them
// first.
void check_possible(const Blocks& blocks, const Request& request, int64_t longest_span);

// One programme's scores and limits, ready to be decoded at any penalty.
class Search {
 public:
  // `longest_span` caps a story's words, which keeps the time linear. The cap is raised where the
  // request needs longer stories.
  Search(const Scores& scores, const Blocks& blocks, const Request& request, int64_t longest_span);

  // The blocks that start a story, less block 0.
  std::vector<int64_t> boundaries(double penalty, const Poll& poll) const;

 private:
  std::vector<double> penalties(double penalty) const;  // less each block's reward
  std::vector<int64_t> boundaries_of(std::optional<Partition> found) const;
  std::vector<int64_t> with_count(int64_t stories, const Poll& poll) const;
  std::vector<int64_t> with_about(int64_t stories, double penalty, const Poll& poll) const;

  std::shared_ptr<SpanCost> cost_;
  std::vector<double> rewards_;
  int64_t silences_ = 0;
  Request request_;
  AllowedStarts allowed_;
};

}  // namespace storyseg
