// Recognisers' tokens, which are not always words.
#pragma once

#include <vector>

#include "reading/recording.hpp"

namespace storyseg::reading {

// The segment's own words, with the times of the pieces that spell them; none if they do not.
std::vector<Cue> timed_words(const Cue& segment, const std::vector<Cue>& pieces);

// In Whisper's lists of words, only a space opens a new one. Unless these `are_pieces` for sure,
// that is applied only where nearly every cue is one word.
void join_pieces(std::vector<Cue>& cues, bool are_pieces);

// Some formats make a token of each comma, and of each character of Chinese.
void glue_tokens(std::vector<Cue>& cues);

}  // namespace storyseg::reading
