// Makes the times of a stream believable, as reading/timeline.hpp does for a file. A file can look
// at a cue's neighbours; here a cue whose times look wrong waits for the next, which shows whether
// they are.
#pragma once

#include <optional>
#include <vector>

#include "reading/recording.hpp"

namespace storyseg {

constexpr double words_per_second = 2.5;  // where there are no times

// It takes times by the feed's clock, and gives them by one that never starts again.
class Timekeeper {
 public:
  using Cue = reading::Cue;

  // Each of these gives the cues that are now settled.
  std::vector<Cue> add(Cue cue);
  std::vector<Cue> tick(double time);
  std::vector<Cue> close();

  bool is_holding() const { return !held_.empty(); }
  // The silence before a held cue, whether or not its hour is right.
  double certain_silence() const;
  // By the feed's clock; no_time until a cue has had one.
  double heard_until() const { return heard_until_; }
  // What is added to the feed's times, since its clock last started again.
  double shift() const { return shift_; }

 private:
  bool jumps(const Cue& cue) const;
  std::vector<Cue> admit(Cue cue);
  void mend_by(double next_start);
  std::vector<Cue> release();
  Cue settled(Cue cue);

  std::vector<Cue> held_;  // a doubtful cue, and those without times that followed it
  // The feed's second cue, if it lies far from the first. Only the third shows which is wrong.
  std::optional<Cue> second_;
  double last_start_ = no_time, heard_until_ = no_time, ticked_to_ = no_time, shift_ = 0;
};

}  // namespace storyseg
