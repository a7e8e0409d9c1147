// Stories from cues that arrive one at a time. The model scores a window of the latest blocks, as
// it would a file, whenever a gap's time is up. What is then decided stays so.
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
  void tick(double time);
  // A tick, for this long after the last speech.
  void fall_silent(double seconds);
  void close();

  // Those that have become final since the last call.
  std::vector<Story> take() { return std::exchange(final_, {}); }

 private:
  void add(const std::vector<reading::Cue>& settled);
  void add_timed(reading::Cue cue);
  void add_untimed(const reading::Cue& cue);
  void advance(double time);
  void end_after_silence(double silence, double shortest);
  void decide(double time, bool is_closing);
  double due_at(const Blocks& blocks, int64_t gap) const;
  void tell(LiveBlock block, double otherness);
  void finish_story();
  void finish_all();

  const Pipeline pipeline_;
  const Request request_;
  const double delay_;
  Timekeeper timekeeper_;
  reading::Tidier tidier_;

  std::vector<reading::Cue> undecided_;  // from the start of the last block whose gap is decided
  std::deque<LiveBlock> told_;           // the open story's blocks, after some that came before
  size_t story_from_ = 0;                // among those
  double opening_confidence_ = 1;
  int64_t blocks_before_ = 0, words_before_ = 0, characters_before_ = 0;  // the open story
  int64_t words_told_ = 0;
  double excess_ = 0;  // see Window::excess_of
  std::vector<Story> final_;

  bool is_timed_ = false, has_decided_ = false;
  double now_ = 0, spoken_until_ = 0, due_ = 0;
};

}  // namespace storyseg
