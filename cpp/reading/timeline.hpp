// Putting a file's times right: their unit, their order and their origin.
#pragma once

#include <optional>
#include <vector>

#include "reading/recording.hpp"

namespace storyseg::reading {

struct TimeUnit {
  std::optional<int> per_second;  // none if the times could be in either unit
  double example = no_time;       // one of those times
};

// 1 or 1000: whichever gives these cues a pace that people speak at. A format's `usual` unit is
// only checked.
TimeUnit time_unit_of(const std::vector<Cue>& cues, std::optional<int> usual);

// The seconds to add if the clock has passed midnight between these two times, or on a clock of
// twelve hours, one o'clock; else 0.
double turn_of_clock(double before, double now);

// Moves a cue by whole hours, if that puts its start between these two times, and they are close.
bool mend_hour(Cue& cue, double earliest, double latest);

// Takes whole hours off a caption's end, if that leaves a usual length and the next cue, where
// there is one, starts long before that end.
bool mend_end(Cue& cue, double next_start);

// Each time becomes time / per_second + shift, but not less than 0.
void rescale(std::vector<Cue>& cues, double per_second, double shift);

// Takes `offset` off every time. A few cues may come before it, and are put at 0.
Cues from_offset(Cues cues, double offset);

// Sorts by start. A cue without one stays behind the cue before it.
//
// With `one_voice`, parts whose times collide are recordings that were put end to end. They stay in
// the file's order, and the later clock is moved on.
void put_in_time_order(Recording& recording, bool one_voice);

// For plain text, whose lines are never sorted. A clock that starts again is moved on.
void keep_in_file_order(Recording& recording);

// Each cue that has parts gives way to them.
void unfold_parts(std::vector<Cue>& cues);

// Interleaves whole utterances, since two people at once would otherwise alternate by the word.
// A channel with the same speech as an earlier one, as in stereo, is left out.
Recording merged_channels(std::vector<Recording> channels);

}  // namespace storyseg::reading
