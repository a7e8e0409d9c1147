#include "search/counted.hpp"

#include <algorithm>
#include <cmath>
#include <memory>

#include "search/length_cost.hpp"

namespace storyseg {
namespace {

constexpr double binding = 1e6;  // a reward that outweighs any cost
// Rewards are capped at these log odds, so that among very likely cuts the stories' lengths decide.
constexpr double sure = 4;

// A break is a run of adjacent `other` units, given by their edges.
using Break = std::vector<int64_t>;

std::vector<Break> breaks_among(std::vector<int64_t> edges, const Scores& scores,
                                const Blocks& blocks) {
  std::vector<Break> breaks;
  edges.push_back(blocks.size());
  int64_t first = 0;
  for (int64_t end : edges) {
    if (scores.is_other(blocks, first, end)) {
      if (breaks.empty() || breaks.back().back() != first) breaks.push_back({first});
      breaks.back().push_back(end);
    }
    first = end;
  }
  return breaks;
}

// Each stretch between breaks or long silences needs at least one story. While there are too many
// stretches, or a tiny one would use up one of few stories, this removes the shorter break beside
// the shortest stretch.
void make_room(std::vector<Break>& breaks, const Blocks& blocks, int64_t stories) {
  const std::vector<int64_t>& offsets = blocks.word_offsets;
  const auto words_in = [&](size_t at) {
    return offsets[breaks[at].back()] - offsets[breaks[at].front()];
  };
  while (!breaks.empty()) {
    int64_t stretches = 0, least = offsets.back() + 1;
    size_t shortest = 0;
    for (size_t at = 0; at <= breaks.size(); ++at) {
      const int64_t first = at > 0 ? breaks[at - 1].back() : 0,
                    end = at < breaks.size() ? breaks[at].front() : blocks.size();
      if (first < end) ++stretches;
      for (int64_t gap = first + 1; gap < end; ++gap) {
        if (blocks.follows_silence(gap)) ++stretches;
      }
      if (first < end && offsets[end] - offsets[first] < least) {
        least = offsets[end] - offsets[first];
        shortest = at;
      }
    }
    const bool wastes_one =
        stretches > 1 && 2 * stretches > stories && 4 * least * stories < offsets.back();
    if (stretches >= 1 && stretches <= stories && !wastes_one) return;
    const auto joins = [&](size_t at) {
      return at < breaks.size() && breaks[at].front() > 0 && breaks[at].back() < blocks.size();
    };
    const bool takes_earlier =
        joins(shortest - 1) && (!joins(shortest) || words_in(shortest - 1) < words_in(shortest));
    breaks.erase(breaks.begin() + (takes_earlier ? shortest - 1 : shortest));
  }
}

// Scores under which the breaks stay as they are, and the stories are of a like length.
Scores around(const std::vector<Break>& breaks, const Scores& scores, const Blocks& blocks,
              int64_t stories) {
  Scores fixed = scores;
  for (double& reward : fixed.rewards) reward = std::min(reward, sure);
  fixed.otherness.assign(blocks.size(), -1);
  for (const Break& edges : breaks) {
    std::fill(fixed.otherness.begin() + edges.front(), fixed.otherness.begin() + edges.back(), 1);
    std::fill(fixed.rewards.begin() + edges.front(), fixed.rewards.begin() + edges.back(),
              -binding);
    for (int64_t edge : edges) {
      if (edge < blocks.size()) fixed.rewards[edge] = binding;
    }
  }
  std::vector<double> story_words{0};  // the words of stories before each block
  for (int64_t block = 0; block < blocks.size(); ++block)
    story_words.push_back(story_words.back() +
                          (fixed.otherness[block] < 0 ? blocks.length(block) : 0));
  const double fair = story_words.back() / stories;
  const auto [too_short, too_long] = *scores.balance;
  fixed.cost = std::make_shared<LengthCost>(std::move(story_words), too_short * fair,
                                            std::max(too_long * fair, 1.0));
  return fixed;
}

}  // namespace

std::vector<int64_t> counted_stories(Scores& scores, const Blocks& blocks, const Request& request,
                                     int64_t longest_span, double penalty, const Poll& poll) {
  const int64_t stories = *request.stories;
  Request asked = request;
  asked.stories.reset();
  std::vector<Break> breaks = breaks_among(
      Search(scores, blocks, asked, longest_span).boundaries(penalty, poll), scores, blocks);
  make_room(breaks, blocks, stories);
  for (;; breaks.clear()) {  // the limits may be met only without breaks
    Scores fixed = around(breaks, scores, blocks, stories);
    asked.stories = stories;
    for (const Break& edges : breaks) *asked.stories += edges.size() - 1;
    try {
      const int64_t span =
          std::max(longest_span, breaks.empty() ? 0 : 4 * blocks.word_offsets.back() / stories);
      std::vector<int64_t> found = Search(fixed, blocks, asked, span).boundaries(penalty, poll);
      if (breaks_among(found, fixed, blocks) != breaks) continue;
      scores.otherness = std::move(fixed.otherness);
      return found;
    } catch (const NoPartition&) {
      if (breaks.empty()) throw;
    }
  }
}

}  // namespace storyseg
