#include "search/search.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace storyseg {
namespace {

constexpr double unlimited = Longest().seconds;

// The reward for cutting at a long silence. It outweighs any cost, but not a count or a limit, and
// is larger for a longer silence.
double reward_for_silence(double seconds) { return 1e4 * std::log(seconds); }

// The words before each block, not counting noise. A stretch of only noise between long silences
// counts as one word, so that it may be a unit of its own.
std::vector<int64_t> spoken_offsets(const Blocks& blocks) {
  const std::vector<uint8_t>& noise = blocks.words->noise;
  std::vector<int64_t> offsets{0};
  for (int64_t block = 0, stretch = 0; block < blocks.size(); ++block) {
    if (blocks.follows_silence(block)) stretch = block;
    const int64_t total =
        offsets.back() + std::count(noise.begin() + blocks.word_offsets[block],
                                    noise.begin() + blocks.word_offsets[block + 1], 0);
    const bool ends_stretch =
        block + 1 < blocks.size() ? blocks.follows_silence(block + 1) : stretch > 0;
    const bool is_all_noise = ends_stretch && total == offsets[stretch];
    offsets.push_back(is_all_noise ? total + 1 : total);
  }
  return offsets;
}

// Caps a story at about `span` words. They are measured from two minimum-length stories back, so
// that the cap can never rule out every partition.
void limit_span(const std::vector<int64_t>& offsets, int64_t span, AllowedStarts& allowed) {
  const auto one_back = [&](int64_t block) { return std::max<int64_t>(allowed.latest[block], 0); };
  int64_t horizon = 0;
  for (size_t block = 0; block < allowed.earliest.size(); ++block) {
    const int64_t two_back = one_back(std::max<int64_t>(one_back(block) - 1, 0));
    while (offsets[horizon + 1] <= offsets[two_back] - span) ++horizon;
    allowed.earliest[block] = std::max(allowed.earliest[block], horizon);
  }
}

AllowedStarts limits_of(const Blocks& blocks, const Request& request, int64_t longest_span) {
  const std::vector<int64_t>& offsets = blocks.word_offsets;
  // A corpus may have empty blocks, and they must not make a story alone.
  const int64_t shortest = std::max<int64_t>(request.min_words, 1);
  AllowedStarts allowed = allowed_starts(offsets, shortest, request.longest.words);
  if (request.min_seconds > 0 || request.longest.seconds < unlimited) {
    if (!blocks.has_times())
      throw InputError("it has no times, so limit its stories in words and not in seconds");
    allowed.meet(
        allowed_starts(blocks.starts, blocks.ends, request.min_seconds, request.longest.seconds));
  }
  if (!request.stories && !request.longest.is_limited()) {
    allowed.meet(allowed_starts(spoken_offsets(blocks), 1, unlimited));  // noise alone is no story
  }
  limit_span(offsets,
             std::max(longest_span, request.stories ? 4 * offsets.back() / *request.stories : 0),
             allowed);
  return allowed;
}

}  // namespace

void check_possible(const Blocks& blocks, const Request& request, int64_t longest_span) {
  if (!request.stories && !request.longest.is_limited()) return;  // then one story will do
  require(request.stories.value_or(1) > 0, "there must be a story");
  const auto [fewest, most] = limits_of(blocks, request, longest_span).counts();
  const int64_t stories = request.stories.value_or(fewest);
  if (stories < fewest || stories > most) throw NoPartition(blocks.size());
  if (request.stories) check_table_size(stories, blocks.size());
}

bool Scores::is_other(const Blocks& blocks, int64_t first, int64_t end) const {
  double total = 0;
  for (int64_t block = first; block < end && !otherness.empty(); ++block)
    total += otherness[block] * blocks.length(block);
  return total > 0;
}

Search::Search(const Scores& scores, const Blocks& blocks, const Request& request,
               int64_t longest_span)
    : cost_(scores.cost), rewards_(scores.rewards), request_(request) {
  const auto fits = [&](const std::vector<double>& list) {
    return list.empty() || static_cast<int64_t>(list.size()) == blocks.size();
  };
  require(cost_ && cost_->blocks() == blocks.size() && fits(scores.rewards) &&
              fits(scores.confidences) && fits(scores.otherness),
          "the scores must be those of these blocks");
  require(request.stories.value_or(1) > 0 && longest_span > 0,
          "there must be a story, of some length");
  rewards_.resize(blocks.size());
  for (int64_t gap = 1; gap < blocks.size(); ++gap) {
    if (!blocks.follows_silence(gap)) continue;
    rewards_[gap] += reward_for_silence(blocks.pause(gap));
    ++silences_;
  }
  allowed_ = limits_of(blocks, request, longest_span);
}

std::vector<double> Search::penalties(double penalty) const {
  std::vector<double> each = rewards_;
  for (double& reward : each) reward = penalty - reward;
  return each;
}

std::vector<int64_t> Search::boundaries_of(std::optional<Partition> found) const {
  if (!found) throw NoPartition(cost_->blocks());
  return std::move(found->boundaries);
}

std::vector<int64_t> Search::with_count(int64_t stories, const Poll& poll) const {
  return boundaries_of(best_partition_of(stories, *cost_, penalties(0), allowed_, poll));
}

std::vector<int64_t> Search::boundaries(double penalty, const Poll& poll) const {
  if (request_.stories) return with_count(*request_.stories, poll);
  std::vector<int64_t> usual =
      boundaries_of(best_partition(*cost_, penalties(penalty), allowed_, poll));
  if (request_.granularity == 1) return usual;
  const double stories =
      std::clamp(std::rint((usual.size() + 1) * request_.granularity), silences_ + 1.0, 1e15);
  return with_about(static_cast<int64_t>(stories), penalty, poll);
}

std::vector<int64_t> Search::with_about(int64_t stories, double penalty, const Poll& poll) const {
  std::vector<int64_t> nearest =
      boundaries_of(nearest_partition(stories, penalty, *cost_, penalties(0), allowed_, poll));
  const int64_t wanted = stories - 1, excess = static_cast<int64_t>(nearest.size()) - wanted;
  if (std::abs(excess) <= 0.1 * wanted) return nearest;
  try {  // as the penalty moves, the count can jump past the one that is wanted
    return with_count(stories, poll);
  } catch (const InputError&) {
    return nearest;
  }
}

}  // namespace storyseg
