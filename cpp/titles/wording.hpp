// Word-list rules for titles: which neighbouring words a title must keep, and when to label an
// advert.
#pragma once

#include <cstdint>

#include "titles/spans.hpp"

namespace storyseg {

// Widens a span to the neighbouring words without which it would say something else: "at least"
// before "14 people", "former" before "minister", or "million" after "$3".
Candidate with_its_sense(Candidate span, const Passages& passages);

// Whether the words from `first` up to `end` try to sell something.
bool is_selling(const Words& words, int64_t first, int64_t end);

}  // namespace storyseg
