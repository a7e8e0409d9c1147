// From Python's values to cues.
#pragma once

#include "bindings/convert.hpp"
#include "reading/recording.hpp"

namespace storyseg::bindings {

// Allows Unix time, and keeps sums of times exact enough.
constexpr double latest_time = 1e10;

// A number, or a str that is a clock. It is no_time for anything else.
double to_time(py::object value);

// Each is a str, a (text, start, end, speaker, mark) tuple or a mapping. An error names the value
// by `what`, and by its number counted from `first`.
std::vector<reading::Cue> to_cues(const py::iterable& values, const std::string& what,
                                  int64_t first);
reading::Cue to_cue(py::handle value);

}  // namespace storyseg::bindings
