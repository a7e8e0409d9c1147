// Roll-up and paint-on captions show each line several times. Keep it once, at its first time.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "reading/recording.hpp"

namespace storyseg::reading {

// A function that gives a caption's line as the viewer sees it, without markup.
using AsShown = std::function<std::string(Text)>;

// Removes from each caption the text that was already on screen, which may leave it empty. Returns
// how many of the first captions are final, in that no later caption could change them.
size_t drop_repeats(std::vector<Cue>& captions, const AsShown& as_shown, bool known_to_roll);

// Merges the copies that Whisper's --highlight_words writes: it shows a caption once for each
// highlighted word, and without a highlight in the pauses.
void drop_highlight_steps(std::vector<Cue>& captions, const AsShown& as_shown);

}  // namespace storyseg::reading
