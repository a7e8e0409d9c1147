// Converts Python's values to cues.
#pragma once

#include "bindings/convert.hpp"
#include "reading/recording.hpp"

namespace storyseg::bindings {

// The largest time accepted, in seconds. It allows Unix time, and keeps sums of times exact enough.
constexpr double latest_time = 1e10;

// The seconds in a number, or in a str such as "1:02.5". It is no_time for anything else.
double to_time(py::object value);

// Each value is a str, a (text, start, end, speaker, mark) tuple or a mapping. An error names the
// value by `what`, and by its number counted from `first`.
std::vector<reading::Cue> to_cues(const py::iterable& values, const std::string& what,
                                  int64_t first);
reading::Cue to_cue(py::handle value);

}  // namespace storyseg::bindings
