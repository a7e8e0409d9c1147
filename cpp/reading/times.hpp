// Clock times as files write them.
#pragma once

#include "text/unicode.hpp"

namespace storyseg::reading {

// Seconds, or no_time if `stamp` is not [[H:]M:]S[.fraction], M:S:mmm or a time code.
double parse_clock(Text stamp);

// A quick test for a line that could hold a time stamp of any style. It looks for a digit followed
// as in "1:0", "1.5", "12", "1s" or "1 min".
bool may_hold_a_time(Text line);

}  // namespace storyseg::reading
