// SRT and WebVTT. One scanner reads both. Each library that was tried drops cues of real files in
// silence, or reads their short fractions wrongly.
#pragma once

#include "reading/markup.hpp"
#include "reading/recording.hpp"

namespace storyseg::reading {

// Give it the start of a file.
bool is_captions(Text head);

Recording read_captions(Text text, const Entities& entities);

}  // namespace storyseg::reading
