// One run of the model over the latest blocks of a stream, and the decisions that follow from it.
#pragma once

#include <cstdint>
#include <deque>
#include <vector>

#include "pipeline/pipeline.hpp"
#include "reading/recording.hpp"

namespace storyseg {

// How many decided words the model sees as context. The stream's network is trained with as many.
constexpr int64_t context_words = 1200;

struct LiveBlock {
  reading::Cue cue;
  int64_t words;
  double otherness = 0;
};

// Copies each block with its own text, so that it can outlive `blocks`.
std::vector<LiveBlock> as_live_blocks(const Blocks& blocks);

// Goes back from `end` until the blocks passed hold `words` words, and returns the index reached.
size_t reach_back(const std::deque<LiveBlock>& blocks, size_t end, int64_t words);

// The open story so far.
struct OpenStory {
  int64_t words;
  double start;
};

// The `fresh` blocks are those not yet in a story. Gap g lies before fresh block g, and gap 0 is
// already decided.
class Window {
 public:
  Window(const Pipeline& pipeline, const Request& request, const std::deque<LiveBlock>& decided,
         size_t story_from, const std::vector<LiveBlock>& fresh, Surroundings surroundings,
         double excess);

  // Whether to cut at the gap. Call it for the gaps in order, with the `story` that runs up to the
  // gap.
  bool is_boundary(int64_t gap, OpenStory story) const;
  // True if the gap is so unlikely a boundary that it can be decided before it is due.
  bool is_plainly_none(int64_t gap) const;
  // What this decision adds to the excess: the running count of stories beyond the number that the
  // granularity asks for. A window raises its penalty with the excess.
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
  // 1 for each block at which the search cuts: as asked, and with a granularity of 1.
  std::vector<uint8_t> chosen_, usual_;
};

}  // namespace storyseg
