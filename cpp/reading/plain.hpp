// Plain text, with or without line breaks, punctuation and time stamps.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "reading/recording.hpp"

namespace storyseg::reading {

// `lines` are stripped. `stamped` has, for each line that opens with a stamp, the cue that the line
// stands for, with its text less the stamp.
std::vector<Cue> read_lines(const std::vector<Text>& lines, std::map<size_t, Cue> stamped);

}  // namespace storyseg::reading
