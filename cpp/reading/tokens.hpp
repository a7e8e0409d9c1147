// Makes words of a speech recogniser's tokens, which may be parts of words or punctuation.
#pragma once

#include <vector>

#include "reading/recording.hpp"

namespace storyseg::reading {

// A cue for each word of the segment's text, timed by the `pieces` that spell it. Empty if the
// pieces do not spell the text.
std::vector<Cue> timed_words(const Cue& segment, const std::vector<Cue>& pieces);

// Joins each cue that does not begin with a space to the one before, as Whisper's tokens need.
// Unless `are_pieces` says that they are such tokens, it does so only if nearly every cue is one
// word.
void join_pieces(std::vector<Cue>& cues, bool are_pieces);

// Joins punctuation to the word before it, and Chinese characters to each other. Some formats make
// a token of each.
void glue_tokens(std::vector<Cue>& cues);

}  // namespace storyseg::reading
