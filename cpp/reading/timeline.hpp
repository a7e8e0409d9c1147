// Corrects a file's times: their unit, their order and their origin.
#pragma once

#include <optional>
#include <vector>

#include "reading/recording.hpp"

namespace storyseg::reading {

struct TimeUnit {
  std::optional<int> per_second;  // none if the times could be in either unit
  double example = no_time;       // one of those times
};

// Tells seconds from milliseconds, by which gives the cues a pace that people speak at. A format's
// `usual` unit is kept unless the pace shows that the times are milliseconds.
TimeUnit time_unit_of(const std::vector<Cue>& cues, std::optional<int> usual);

// The seconds to add if a time of day has wrapped between these two times: at midnight, or from
// 12:59 to 1:00. Otherwise 0.
double turn_of_clock(double before, double now);

// Corrects a mistyped hour: moves a cue by whole hours if that puts its start between these two
// times, and they are close together. Returns whether it did.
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

// Replaces each cue that has parts by those parts.
void unfold_parts(std::vector<Cue>& cues);

// Merges audio channels into one recording. It interleaves whole utterances, since two people who
// speak at once would otherwise alternate by the word. A channel with the same speech as an earlier
// one, as in stereo, is left out.
Recording merged_channels(std::vector<Recording> channels);

}  // namespace storyseg::reading
