// One look at the latest blocks of a stream, and what it decides.
#pragma once

#include <cstdint>
#include <deque>
#include <vector>

#include "pipeline/pipeline.hpp"
#include "reading/recording.hpp"

namespace storyseg {

constexpr int64_t context_words = 1200;  // the stream's network is trained with as many

struct LiveBlock {
  reading::Cue cue;
  int64_t words;
  double otherness = 0;
};

// What has been said but is not settled, as blocks.
std::vector<LiveBlock> as_live_blocks(const Blocks& blocks);

// Where the blocks before `end` begin that hold about `words` words.
size_t reach_back(const std::deque<LiveBlock>& blocks, size_t end, int64_t words);

// The open story so far.
struct OpenStory {
  int64_t words;
  double start;
};

// Gap g lies before the fresh block g. Gap 0 is already decided.
class Window {
 public:
  Window(const Pipeline& pipeline, const Request& request, const std::deque<LiveBlock>& decided,
         size_t story_from, const std::vector<LiveBlock>& fresh, Surroundings surroundings,
         double excess);

  // Call it for the gaps in order. `story` runs up to the gap.
  bool is_boundary(int64_t gap, OpenStory story) const;
  // Nothing that is still to come would make it one.
  bool is_plainly_none(int64_t gap) const;
  // What this adds to the stories that are over those that the granularity asks for.
  double excess_of(int64_t gap, bool is_cut) const;
  bool has_odds() const { return !scores_.confidences.empty(); }

  double confidence(int64_t gap) const { return confidence_at(scores_, context_ + gap); }
  double otherness(int64_t block) const {
    return scores_.otherness.empty() ? 0 : scores_.otherness[context_ + block];
  }

 private:
  void follow_moved_peaks(int64_t story_start);
  bool is_last_chance(int64_t at, OpenStory story) const;

  Request request_;
  int64_t context_;  // the blocks before the fresh ones
  std::shared_ptr<Blocks> blocks_;
  Scores scores_;
  double penalty_;
  std::vector<uint8_t> chosen_, usual_;  // by the search, and by that with a granularity of 1
};

}  // namespace storyseg
