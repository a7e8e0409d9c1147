// Recognisers' tokens, which are not always words.
#pragma once

#include <vector>

#include "reading/recording.hpp"

namespace storyseg::reading {

// The segment's own words, with the times of the pieces that spell them; none if they do not.
std::vector<Cue> timed_words(const Cue& segment, const std::vector<Cue>& pieces);

// Some formats make a token of each comma, and of each character of Chinese.
void glue_tokens(std::vector<Cue>& cues);

}  // namespace storyseg::reading
