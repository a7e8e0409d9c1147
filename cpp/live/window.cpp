#include "live/window.hpp"

#include <algorithm>
#include <cmath>

#include "reading/tidy.hpp"

namespace storyseg {
namespace {

constexpr double certain = 1e6;  // a reward that no cost outweighs
// A gap is plainly no boundary if its log odds are this far below the penalty, once `words_to_tell`
// words have followed it.
constexpr double plainly_none = -1.5;
constexpr int64_t words_to_tell = 15;
constexpr int64_t same_peak = 50, furthest_move = 40;  // words

// The penalty for a granularity. A window is too short to count stories in, so the penalty is moved
// by a fixed rule, and further while there have been too many or too few stories.
double price_for(double granularity, double excess, double penalty, bool is_odds) {
  const double rise = 2.5 * excess - std::log(granularity);
  return penalty + (is_odds ? 1.5 * rise : std::abs(penalty) * std::expm1(0.5 * rise));
}

}  // namespace

std::vector<LiveBlock> as_live_blocks(const Blocks& blocks) {
  std::vector<LiveBlock> all;
  const Cues& cues = *blocks.words->cues;
  for (int64_t at = 0; at < blocks.size(); ++at) {
    const Text speaker = blocks.speakers[at] < 0 ? Text() : cues.names[blocks.speakers[at]];
    all.push_back({{blocks.text(at, at + 1), blocks.has_times() ? blocks.starts[at] : no_time,
                    blocks.has_times() ? blocks.ends[at] : no_time, std::string(speaker),
                    static_cast<Mark>(blocks.marks[at])},
                   blocks.length(at)});
  }
  return all;
}

size_t reach_back(const std::deque<LiveBlock>& blocks, size_t end, int64_t words) {
  while (end > 0 && words > 0) words -= blocks[--end].words;
  return end;
}

Window::Window(const Pipeline& pipeline, const Request& request,
               const std::deque<LiveBlock>& decided, size_t story_from,
               const std::vector<LiveBlock>& fresh, Surroundings surroundings, double excess)
    : request_(request) {
  const size_t first = reach_back(decided, decided.size(), context_words);
  context_ = decided.size() - first;
  auto cues = std::make_shared<Cues>();
  for (size_t at = first; at < decided.size(); ++at) {
    reading::append(decided[at].cue, *cues);
    surroundings.words_before -= decided[at].words;
  }
  for (const LiveBlock& block : fresh) reading::append(block.cue, *cues);
  blocks_ = pipeline.as_blocks(std::move(cues));
  blocks_->surroundings = surroundings;
  const Poll poll = [] {};
  scores_ = pipeline.scorer->score(
      blocks_, std::make_shared<Terms>(pipeline.analyzer->count(*blocks_)), poll);
  scores_.rewards.resize(blocks_->size());
  penalty_ = price_for(request.granularity, excess, pipeline.penalty, has_odds());

  Scores settled = scores_;
  for (int64_t at = 0; at <= context_; ++at) {
    const size_t place = first + at;
    if (place == story_from) settled.rewards[at] = certain;
    if (place > story_from) settled.rewards[at] = -certain;
  }
  const Search search(settled, *blocks_, {}, Longest().words / 4);
  const auto chosen_at = [&](double penalty) {
    std::vector<uint8_t> chosen(blocks_->size());
    for (int64_t at : search.boundaries(penalty, poll)) chosen[at] = 1;
    return chosen;
  };
  chosen_ = chosen_at(penalty_);
  if (request.granularity != 1) usual_ = chosen_at(pipeline.penalty);
  if (has_odds()) follow_moved_peaks(story_from < first ? -1 : story_from - first);
}

// New words can move the peak of a boundary's odds from a decided gap to an undecided one, or back.
// This sees to it that such a boundary is cut exactly once.
void Window::follow_moved_peaks(int64_t story_start) {
  const auto words_between = [&](int64_t a, int64_t b) {
    return blocks_->word_offsets[b] - blocks_->word_offsets[a];
  };
  const auto is_peak = [&](int64_t at) { return scores_.rewards[at] > penalty_; };
  const int64_t next = context_ + 1, size = blocks_->size();
  if (story_start > 0 && !is_peak(story_start)) {  // it has moved on from where the cut was made
    for (int64_t at = next; at < size && words_between(story_start, at) <= same_peak; ++at)
      chosen_[at] = 0;
  }
  const int64_t first_chosen =
      std::find(chosen_.begin() + next, chosen_.end(), 1) - chosen_.begin();
  for (int64_t at = context_; next < size && at > 0 && words_between(at, next) <= furthest_move;
       --at) {
    const bool is_cut_near = (story_start >= 0 && words_between(story_start, at) <= same_peak) ||
                             (first_chosen < size && words_between(at, first_chosen) <= same_peak);
    if (is_peak(at) && !is_cut_near) chosen_[next] = 1;  // it has moved back to where none was
  }
}

bool Window::is_boundary(int64_t gap, OpenStory story) const {
  const int64_t at = context_ + gap;
  const bool is_short =
      story.words < request_.min_words ||
      (blocks_->has_times() && blocks_->ends[at - 1] - story.start < request_.min_seconds);
  return (chosen_[at] && !is_short) || is_last_chance(at, story);
}

// True if the story reaches its maximum length within the window, and no gap before that point is
// better than this one.
bool Window::is_last_chance(int64_t at, OpenStory story) const {
  const Blocks& blocks = *blocks_;
  for (int64_t next = at; next < blocks.size(); ++next) {
    if (next > at && (chosen_[next] || scores_.rewards[next] >= scores_.rewards[at])) return false;
    story.words += blocks.length(next);
    if (story.words > request_.longest.words ||
        (blocks.has_times() && blocks.ends[next] - story.start > request_.longest.seconds))
      return true;
  }
  return false;
}

double Window::excess_of(int64_t gap, bool is_cut) const {
  if (usual_.empty()) return 0;
  const double granularity = request_.granularity;
  const double made = is_cut ? 1 : 0, wanted = usual_[context_ + gap] ? granularity : 0;
  return (made - wanted) / std::max(granularity, 1.0);
}

bool Window::is_plainly_none(int64_t gap) const {
  const int64_t at = context_ + gap;
  return has_odds() && !request_.longest.is_limited() && usual_.empty() &&
         scores_.rewards[at] - penalty_ < plainly_none &&
         blocks_->word_offsets.back() - blocks_->word_offsets[at] >= words_to_tell;
}

}  // namespace storyseg
