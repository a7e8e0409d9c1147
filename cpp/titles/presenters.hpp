// The names of those who present a programme, which say nothing of its stories.
#pragma once

#include <cstdint>
#include <vector>

#include "text/words.hpp"
#include "titles/casing.hpp"

namespace storyseg {

// The Spelling::hash of each word of a presenter's name, sorted for binary search.
std::vector<uint32_t> presenters_names(const Words& words, const Casing& casing);

}  // namespace storyseg
