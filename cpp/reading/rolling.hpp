// Roll-up and paint-on captions show each line several times. Keep it once, at its first time.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "reading/recording.hpp"

namespace storyseg::reading {

// A line as the viewer sees it.
using AsShown = std::function<std::string(Text)>;

// A caption that shows nothing new is left with no text. Returns how many of the captions no
// later one could change.
size_t drop_repeats(std::vector<Cue>& captions, const AsShown& as_shown, bool known_to_roll);

// Whisper's --highlight_words shows a caption once for each word, and plain in the pauses.
void drop_highlight_steps(std::vector<Cue>& captions, const AsShown& as_shown);

}  // namespace storyseg::reading
