// Plain text, with or without line breaks, punctuation and time stamps.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "reading/recording.hpp"

namespace storyseg::reading {

// Joins lines, already stripped of outer spaces, into cues. `stamped` maps the index of each line
// that opens with a time stamp to that line's cue, whose text leaves the stamp out.
std::vector<Cue> read_lines(const std::vector<Text>& lines, std::map<size_t, Cue> stamped);

}  // namespace storyseg::reading
