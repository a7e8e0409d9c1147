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

// values[i] = -sqrt(max(values[i], 0)).
void negated_roots(double* values, int64_t size);

struct RunningSums {
  const double* at_starts;
  double at_end;
};

// From the squared length of each span's weighted sum to its scatter, or to its pairwise distances.
void spreads(RunningSums weights, RunningSums squares, bool is_pairwise, int64_t size,
             double* values);

struct Least {
  int64_t index, ties;
};

// The first a[i] + b[i] that is within a relative `margin` of the least, and how many are.
Least least_sum(const double* a, const double* b, int64_t size, double margin);

}  // namespace storyseg::simd
