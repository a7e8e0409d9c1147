// The inner loops of dynamic programming.
#pragma once

#include <cstdint>

namespace storyseg::simd {

// The least a[i] + b[i]; infinity if there is none.
double min_sum(const double* a, const double* b, int64_t size);

// The first i that minimises a[i] + b[i], for size >= 1.
int64_t argmin_sum(const double* a, const double* b, int64_t size);

// values[i] = min(values[i], addends[i] + constant).
void lower_to_sum(double* values, const double* addends, double constant, int64_t size);

}  // namespace storyseg::simd
