#pragma once

#include <vector>

#include "base/dense.hpp"
#include "base/parallel.hpp"
#include "search/cost.hpp"

namespace storyseg {

// How much a cut at each block gains: the best total of a partition with no boundary there, minus
// the best with one. It is positive exactly where the penalised DP cuts, and 0 for block 0. No
// story is longer than `horizon` blocks. The result has a row for each penalty.
Dense<double> cut_margins(const SpanCost& cost, const std::vector<double>& penalties,
                          int64_t horizon, const Poll& poll);

}  // namespace storyseg
