// What every format's cues go through: plain spacing, marks and speaker labels.
#pragma once

#include <string>
#include <vector>

#include "reading/recording.hpp"

namespace storyseg::reading {

// Cues are split at `>>`, `>>>` and speakers' labels. A label stays in the text, and chevrons
// become marks. Cues with no text are dropped.
Cues tidy(const std::vector<Cue>& cues);

// Each cue stays one, as a corpus's blocks must.
Cues as_given(const std::vector<Cue>& cues);

// A terminal's.
std::string without_colour_codes(Text text);

}  // namespace storyseg::reading
