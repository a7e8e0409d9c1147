// Clock times as files write them.
#pragma once

#include "text/unicode.hpp"

namespace storyseg::reading {

// Seconds, or no_time if `stamp` is not [[H:]M:]S[.fraction], M:S:mmm or a time code.
double parse_clock(Text stamp);

}  // namespace storyseg::reading
