#pragma once

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>
#include <vector>

#include "base/require.hpp"
#include "search/cost.hpp"

namespace storyseg {

// A prior on length: a span of n words costs too_short / (n + 1) + (n / too_long)^2.
class LengthCost : public SpanCost {
 public:
  // offsets: the words before each block, and in all.
  LengthCost(std::vector<double> offsets, double too_short, double too_long)
      : offsets_(std::move(offsets)), too_short_(too_short), scale_(1 / too_long) {
    require(!offsets_.empty() && std::is_sorted(offsets_.begin(), offsets_.end()) &&
                std::all_of(offsets_.begin(), offsets_.end(),
                            [](double at) { return std::abs(at) < 1e15; }),
            "the offsets must be finite and never fall");
    require(too_short >= 0 && too_short < 1e15 && too_long >= 1,
            "the length prior is out of range");
  }

  int64_t blocks() const override { return static_cast<int64_t>(offsets_.size()) - 1; }
  double split_bound(int64_t first, int64_t split, int64_t end) const override {
    return too_short_ / (offsets_[split] - offsets_[first] + 1) +
           too_short_ / (offsets_[end] - offsets_[split] + 1);
  }
  std::unique_ptr<Sweep> sweep() const override { return std::make_unique<Pass>(*this); }

 private:
  struct Pass : Sweep {
    explicit Pass(const LengthCost& cost) : cost(cost) {}
    void advance(int64_t end, int64_t first, int64_t count, double* out) override {
      const double too_short = cost.too_short_, scale = cost.scale_, last = cost.offsets_[end];
      for (int64_t i = 0; i < count; ++i) {
        const double words = last - cost.offsets_[first + i];
        out[i] = too_short / (words + 1) + (words * scale) * (words * scale);
      }
    }
    const LengthCost& cost;
  };

  std::vector<double> offsets_;
  double too_short_, scale_;
};

}  // namespace storyseg
