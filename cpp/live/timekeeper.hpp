// Corrects wrong times in a stream, as reading/timeline.hpp does for a file. A file can look at a
// cue's neighbours. Here a cue whose times look wrong is held until the next cue shows whether they
// are.
#pragma once

#include <optional>
#include <vector>

#include "reading/recording.hpp"

namespace storyseg {

constexpr double words_per_second = 2.5;  // the pace that is assumed where there are no times

// It takes times by the feed's clock, which may restart or pass midnight, and gives them by a clock
// that only runs on.
class Timekeeper {
 public:
  using Cue = reading::Cue;

  // `add`, `tick` and `close` each return the cues whose times are now final.
  std::vector<Cue> add(Cue cue);
  std::vector<Cue> tick(double time);
  std::vector<Cue> close();

  bool is_holding() const { return !held_.empty(); }
  // The seconds of silence before the held cue, leaving out whole hours, since its hour may be
  // wrong.
  double certain_silence() const;
  // When the latest speech ended, by the feed's clock. It is no_time until a cue has had a time.
  double heard_until() const { return heard_until_; }
  // The seconds that are added to the feed's times to make up for the restarts of its clock.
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
