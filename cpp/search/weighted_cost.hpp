#pragma once

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>
#include <vector>

#include "base/require.hpp"
#include "search/cost.hpp"

namespace storyseg {

// A weighted sum of other costs.
class WeightedCost : public SpanCost {
 public:
  using Term = std::pair<double, std::shared_ptr<SpanCost>>;

  explicit WeightedCost(std::vector<Term> terms) : terms_(std::move(terms)) {
    require(!terms_.empty(), "there must be a cost to weigh");
    for (const auto& [weight, cost] : terms_) {
      require(cost && cost->blocks() == blocks() && std::isfinite(weight),
              "the costs must be over the same blocks, and their weights finite");
    }
  }

  int64_t blocks() const override { return terms_[0].second->blocks(); }
  double split_bound(int64_t first, int64_t split, int64_t end) const override {
    double bound = 0;
    for (const auto& [weight, cost] : terms_) {
      if (weight != 0)
        bound += weight < 0 ? INFINITY : weight * cost->split_bound(first, split, end);
    }
    return bound;
  }
  std::unique_ptr<Sweep> sweep() const override { return std::make_unique<Pass>(terms_); }

 private:
  struct Pass : Sweep {
    explicit Pass(const std::vector<Term>& terms) {
      for (const auto& [weight, cost] : terms) sweeps.emplace_back(weight, cost->sweep());
    }
    void advance(int64_t end, int64_t first, int64_t count, double* out) override {
      part.resize(count + spare);
      std::fill_n(out, count, 0.0);
      for (const auto& [weight, sweep] : sweeps) {
        sweep->advance(end, first, count, part.data());
        for (int64_t i = 0; i < count; ++i) out[i] += weight * part[i];
      }
    }
    std::vector<std::pair<double, std::unique_ptr<Sweep>>> sweeps;
    std::vector<double> part;
  };

  std::vector<Term> terms_;
};

}  // namespace storyseg
