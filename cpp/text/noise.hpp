// Noise: labels and looping phrases. They stay in the text but give no terms, so they affect
// neither boundaries nor titles.
#pragma once

#include <cstdint>
#include <vector>

#include "text/cues.hpp"
#include "text/word_scanner.hpp"

namespace storyseg {

// 1 for each word of a phrase that stands three times or more in a row, over ten words or more, as
// a recogniser gives it over silence.
std::vector<uint8_t> looped_words(const std::vector<int32_t>& forms);

// Sets `noise` for the words of sound labels and of speakers' labels.
void mark_labels(const Cues& cues, const std::vector<Word>& words, std::vector<uint8_t>& noise);

}  // namespace storyseg
