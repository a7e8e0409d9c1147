// Times as spreadsheets and JSON write them: clocks, or numbers in any locale.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "text/unicode.hpp"

namespace storyseg::reading {

struct TimeCell {
  double time;            // no_time if it cannot be read
  bool has_unit = false;  // it is a clock, or such as 1m30s, and so surely in seconds
};

// With `is_grouped`, the mark in 1,250 or 1.250 groups thousands. A date before a clock is skipped.
TimeCell read_time_cell(Text cell, bool is_grouped);

// The two ends of a cell such as "0:01 - 0:03".
std::optional<std::pair<Text, Text>> as_range(Text cell);

// Whether a mark in these cells groups thousands, which one cell alone cannot show. They come in
// the order of their times.
bool are_grouped(const std::vector<Text>& cells, bool are_milliseconds);

}  // namespace storyseg::reading
