// The line that opens a caption.
#pragma once

#include <optional>
#include <string>

#include "text/unicode.hpp"

namespace storyseg::reading {

struct Timing {
  Text line, start, end, rest;
};

// Wider than SRT or WebVTT allow, so that a damaged time is still seen to open a cue.
std::optional<Timing> as_timing(Text line);

// What follows the times, less the settings of position. WebVTT allows unknown ones.
std::string text_on(const Timing& timing, bool is_webvtt);

// What is left of a timing line that can no longer be read as one.
bool is_broken_timing(Text line);

}  // namespace storyseg::reading
