// Cuts stories from cues that arrive one at a time. Each gap between blocks must be decided within
// `delay` seconds. When one is due, the model scores a window of the latest blocks as it would a
// file. A decision is never revised.
#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <string>
#include <vector>

#include "live/timekeeper.hpp"
#include "live/window.hpp"
#include "pipeline/pipeline.hpp"
#include "reading/tidy.hpp"

namespace storyseg {

class Stream {
 public:
  Stream(Pipeline pipeline, const Request& request, double delay);

  void push(const reading::Cue& cue);
  // Says that the feed's clock has reached `time` with no new cue.
  void tick(double time);
  // Ticks to this many seconds after the end of the last speech.
  void fall_silent(double seconds);
  void close();

  // Returns the stories that have become final since the last call.
  std::vector<Story> take() { return std::exchange(final_, {}); }

 private:
  void add(const std::vector<reading::Cue>& settled);
  void add_timed(reading::Cue cue);
  void add_untimed(const reading::Cue& cue);
  // Moves the clock on, and decides every gap whose delay has run out by then.
  void advance(double time);
  // Ends the open story if the silence has lasted `shortest` seconds, and the limits allow it.
  void end_after_silence(double silence, double shortest);

  Blocks undecided_blocks() const;
  // The time by which the gap before this block must be decided.
  double due_at(const Blocks& blocks, int64_t gap) const;
  // Decides the gaps that are due by `time` or soon after, and notes when the next one is due.
  void decide_due_gaps(double time);
  // Decides every gap that is left, as if the programme ended here.
  void decide_all_gaps();
  // Runs the model on the undecided blocks, with the latest decided ones as their context.
  Window score_window(const std::vector<LiveBlock>& fresh, bool goes_on);
  // Adds the block `before` the gap to the open story, and ends the story if the gap is a boundary.
  void decide_gap(const Window& window, int64_t gap, const LiveBlock& before);

  void add_to_story(LiveBlock block, double otherness);
  // Titles the open story and makes it final.
  void finish_story();
  // Makes all the text so far into final stories. What follows starts without context.
  void finish_all();

  const Pipeline pipeline_;
  const Request request_;
  const double delay_;
  Timekeeper timekeeper_;
  reading::Tidier tidier_;

  // The text from the start of the last block whose opening gap is decided.
  std::vector<reading::Cue> undecided_;
  // Some earlier blocks as context, and then those of the open story, which is the one not yet
  // ended.
  std::deque<LiveBlock> decided_;
  size_t story_from_ = 0;  // where the open story starts in `decided_`
  double opening_confidence_ = 1;
  // How much of the stream came before the open story.
  int64_t blocks_before_ = 0, words_before_ = 0, characters_before_ = 0;
  int64_t words_decided_ = 0;
  double excess_ = 0;  // see Window::excess_of
  std::vector<Story> final_;

  bool is_timed_ = false, has_decided_ = false;
  double now_ = 0, spoken_until_ = 0, due_ = 0;
};

}  // namespace storyseg
