#pragma once

#include <cstdint>
#include <vector>

namespace storyseg {

// out[i] = the sum of values[first + i] ... values[end - 1], for `count` of them.
inline void suffix_sums(const std::vector<double>& values, int64_t end, int64_t first,
                        int64_t count, double* out) {
  if (count == 0) return;
  double total = 0;
  while (end > first + count) total += values[--end];
  // In pairs, which halves the chain of additions that each wait for the last.
  const double* own = values.data() + first;
  int64_t i = count - 1;
  for (; i >= 1; i -= 2) {
    out[i] = total + own[i];
    out[i - 1] = total += own[i] + own[i - 1];
  }
  if (i == 0) out[0] = total + own[0];
}

}  // namespace storyseg
