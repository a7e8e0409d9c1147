#pragma once

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>
#include <vector>

#include "base/require.hpp"
#include "search/cost.hpp"

namespace storyseg {

// A span cost given by the user as a table: entry (i, k) is the cost of the blocks i ... i + k.
class BandCost : public SpanCost {
 public:
  BandCost(std::vector<double> costs, int64_t blocks, int64_t width)
      : costs_(std::move(costs)), blocks_(blocks), width_(width) {
    require(width > 0, "a band must have a column");
    for (int64_t start = 0; start < blocks; ++start) {
      const double* row = &costs_[start * width];
      require(std::all_of(row, row + std::min(width, blocks - start),
                          [](double cost) { return std::abs(cost) < 1e100 || cost == INFINITY; }),
              "a cost must be a number under 1e100, or infinity, and not NaN");
    }
  }

  int64_t blocks() const override { return blocks_; }
  int64_t longest() const override { return std::min(width_, blocks_); }
  double split_bound(int64_t, int64_t, int64_t) const override { return INFINITY; }
  std::unique_ptr<Sweep> sweep() const override { return std::make_unique<Pass>(*this); }

 private:
  struct Pass : Sweep {
    explicit Pass(const BandCost& cost) : cost(cost) {}
    void advance(int64_t end, int64_t first, int64_t count, double* out) override {
      for (int64_t start = first; start < first + count; ++start) {
        const int64_t column = end - 1 - start;
        *out++ = column < cost.width_ ? cost.costs_[start * cost.width_ + column] : INFINITY;
      }
    }
    const BandCost& cost;
  };

  std::vector<double> costs_;
  int64_t blocks_, width_;
};

}  // namespace storyseg
