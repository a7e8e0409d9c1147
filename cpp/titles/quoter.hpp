// Quoting from a transcript so that the words can stand alone.
#pragma once

#include <string>

#include "titles/casing.hpp"
#include "titles/tokens.hpp"

namespace storyseg {

// From one token to another, without the punctuation around it, and in its usual case.
std::string quote(const Words& words, const Token& first, const Token& last, const Casing& casing);

// The first few of the words first ... end - 1, for a story that has only function words.
std::string quote_opening(const Words& words, int64_t first, int64_t end, const Casing& casing);

// With a capital, unless it begins as iPhone does.
std::string capitalised(Text title);

}  // namespace storyseg
