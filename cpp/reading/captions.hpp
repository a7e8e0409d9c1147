// One scanner for SRT and WebVTT. It is our own because the usual libraries silently drop cues of
// real files, or misread short fractions of a second.
#pragma once

#include "reading/markup.hpp"
#include "reading/recording.hpp"

namespace storyseg::reading {

// True if `head`, the start of a file, looks like SRT or WebVTT.
bool is_captions(Text head);

Recording read_captions(Text text, const Entities& entities);

// The rest are steps of read_captions, which a live feed calls too. This one gives the captions as
// they are written, with their markup and repeats.
Recording scan_captions(Text text);
Markup::Kind markup_of(Text text);
// Removes exact copies of a caption. Segmented WebVTT repeats a cue in each segment that it spans.
void drop_copies(std::vector<Cue>& captions);

}  // namespace storyseg::reading
