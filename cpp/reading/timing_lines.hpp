// The timing line that opens a caption, such as "00:00:01,000 --> 00:00:02,000".
#pragma once

#include <optional>
#include <string>

#include "text/unicode.hpp"

namespace storyseg::reading {

struct Timing {
  Text line, start, end, rest;
};

// Parses a timing line. It accepts more than SRT and WebVTT allow, so that a damaged time still
// opens a cue.
std::optional<Timing> as_timing(Text line);

// Any speech that follows the times on a timing line, without cue settings such as "align:start".
std::string text_on(const Timing& timing, bool is_webvtt);

// True if the line looks like a timing line that is too damaged to parse.
bool is_broken_timing(Text line);

}  // namespace storyseg::reading
