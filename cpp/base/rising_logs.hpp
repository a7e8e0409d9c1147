// Tables for the Dirichlet-multinomial likelihood of integer counts, which BayesSeg and dd-CRP use.
#pragma once

#include <cmath>
#include <cstdint>
#include <vector>

#include "base/require.hpp"
#include "base/sparse.hpp"

namespace storyseg {

// table[n] = log(base) + log(base + 1) + ... + log(base + n - 1), grown on demand.
class RisingLogs {
 public:
  explicit RisingLogs(double base) : base_(base) {
    require(std::isfinite(base) && base > 0, "the prior must be positive");
  }
  void reach(int64_t n) {
    while (static_cast<int64_t>(table_.size()) <= n) {
      table_.push_back(table_.back() + std::log(base_ + static_cast<double>(table_.size() - 1)));
    }
  }
  double operator[](int64_t n) const { return table_[n]; }

 private:
  double base_;
  std::vector<double> table_{0};
};

// The number of tokens before each row, and then the total. Throws unless the counts are whole
// numbers, and few enough for a RisingLogs table.
inline std::vector<int64_t> token_offsets(const Sparse& counts) {
  constexpr int64_t most_tokens = 200'000'000;
  std::vector<int64_t> offsets(counts.rows() + 1);
  for (int64_t row = 0; row < counts.rows(); ++row) {
    offsets[row + 1] = offsets[row];
    for (int64_t at = counts.offsets[row]; at < counts.offsets[row + 1]; ++at) {
      const double count = counts.values[at];
      require(count >= 0 && count + offsets[row + 1] <= most_tokens,
              "counts must be from 0, and under 200 million in all");
      require(count == static_cast<int64_t>(count), "counts must be whole numbers");
      offsets[row + 1] += static_cast<int64_t>(count);
    }
  }
  return offsets;
}

}  // namespace storyseg
