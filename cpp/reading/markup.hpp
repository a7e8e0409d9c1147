// Tags, entities, voices and word times inside a caption.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "reading/recording.hpp"

namespace storyseg::reading {

// What each entity of one file, such as "&amp;", stands for.
using Entities = std::map<std::string, std::string, std::less<>>;

bool has_word_times(Text text);

std::string without_markup(Text text, const Entities& entities);

// The same, with single spaces where there was any.
std::string plain_text(Text text, const Entities& entities);

// Appends one cue, or one for each voice and each timed word.
void add_caption(Cue caption, bool is_last, const Entities& entities, std::vector<Cue>& cues);

}  // namespace storyseg::reading
