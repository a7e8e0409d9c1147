// Quoting from a transcript so that the words can stand alone.
#pragma once

#include <string>

#include "titles/casing.hpp"
#include "titles/passages.hpp"

namespace storyseg {

// A token as the text spells it, without the punctuation around it, and in its usual case.
std::string quote(const Words& words, const Token& token, const Casing& casing);

// The pieces first ... last, cleaned up likewise, with a space wherever the text has any between
// them.
std::string quote(const Words& words, const Piece* first, const Piece* last, const Casing& casing);

// The first few of the words first ... end - 1, for a story that has only function words.
std::string quote_opening(const Words& words, int64_t first, int64_t end, const Casing& casing);

// The title with a capital first letter, unless its first word already has a capital, as iPhone
// does.
std::string capitalised(Text title);

}  // namespace storyseg
