// SRT and WebVTT. One scanner reads both. Each library that was tried drops cues of real files in
// silence, or reads their short fractions wrongly.
#pragma once

#include "reading/markup.hpp"
#include "reading/recording.hpp"

namespace storyseg::reading {

// Give it the start of a file.
bool is_captions(Text head);

Recording read_captions(Text text, const Entities& entities);

// Its steps. The first gives the captions as they stand, with their markup and repeats.
Recording scan_captions(Text text);
Markup::Kind markup_of(Text text);
// A stream repeats a cue in each of the segments that it spans.
void drop_copies(std::vector<Cue>& captions);

}  // namespace storyseg::reading
