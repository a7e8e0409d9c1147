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

// The next two read and write whole vectors, so up to `spare_doubles` past the end of each list.
constexpr int64_t spare_doubles = 8;

// out[i] = -sqrt(max(squares[i], 0)).
void negated_roots(const double* squares, int64_t size, double* out);

struct RunningSums {
  const double* at_starts;
  double at_end;
};

// From the squared length of each span's weighted sum to its scatter, or to its pairwise distances.
void spreads(const RunningSums& weights, const RunningSums& squares, bool is_pairwise,
             const double* sums, int64_t size, double* out);

// How many a[i] + b[i] are at most `bar`, for size >= 1.
int64_t count_sums_up_to(const double* a, const double* b, int64_t size, double bar);

}  // namespace storyseg::simd
