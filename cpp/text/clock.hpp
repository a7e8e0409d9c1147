// Times for every cue and word, from whichever times the file has.
#pragma once

#include <vector>

#include "text/cues.hpp"
#include "text/word_scanner.hpp"

namespace storyseg {

constexpr double long_silence = 300;  // seconds; it ends a story, whatever the method

// A piecewise-linear, never-falling map from a place in the text, in characters, to a time.
class Clock {
 public:
  explicit Clock(const Cues& cues);

  bool has_times() const { return !times_.empty(); }

  // Rounded to milliseconds. It is quickest for places near the last one that was asked for.
  double at(double place);
  double start_of_cue(int64_t cue) { return at(cue_places_[2 * cue]); }
  double end_of_cue(int64_t cue) { return at(cue_places_[2 * cue + 1]); }

 private:
  std::vector<double> cue_places_;  // each cue's start and end
  std::vector<double> places_, times_;
  size_t segment_ = 0;
};

}  // namespace storyseg
