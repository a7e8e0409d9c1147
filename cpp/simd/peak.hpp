// The most arithmetic that a core can do, against which the benchmarks measure the kernels.
#pragma once

#include <cstdint>

namespace storyseg::simd {

// Does nothing but independent multiply-adds, for this many steps. Returns the number of flops.
double multiply_add(int64_t steps);

}  // namespace storyseg::simd
