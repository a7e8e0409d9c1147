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

// Reads one cell as a time. With `is_grouped`, the separator in 1,250 or 1.250 groups thousands,
// and is not a decimal point. A date before a clock is skipped.
TimeCell read_time_cell(Text cell, bool is_grouped);

// The two ends of a cell such as "0:01 - 0:03".
std::optional<std::pair<Text, Text>> as_range(Text cell);

// Whether the commas or points in a column group thousands, which one cell alone cannot show. The
// cells must be in order of time.
bool are_grouped(const std::vector<Text>& cells, bool are_milliseconds);

}  // namespace storyseg::reading
