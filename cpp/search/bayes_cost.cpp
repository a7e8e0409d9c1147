#include "search/bayes_cost.hpp"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "base/require.hpp"
#include "base/rising_logs.hpp"
#include "search/suffix_sums.hpp"

namespace storyseg {
namespace {

class BayesCost : public SpanCost {
 public:
  BayesCost(Sparse counts, double alpha, double mass)
      : counts_(std::move(counts)),
        chains_(counts_),
        alpha_(alpha),
        mass_(mass),
        token_sums_(token_offsets(counts_)) {
    require(std::isfinite(alpha + mass) && alpha > 0 && mass > 0, "the prior must be positive");
    std::vector<int64_t> totals(counts_.columns);
    for (int64_t at = 0; at < counts_.nonzeros(); ++at) {
      totals[counts_.indices[at]] += static_cast<int64_t>(counts_.values[at]);
      commonest_count_ = std::max(commonest_count_, totals[counts_.indices[at]]);
    }
  }

  int64_t blocks() const override { return counts_.rows(); }
  // A split forgets the counts so far, and so can raise the cost.
  double split_bound(int64_t, int64_t, int64_t) const override { return INFINITY; }
  std::unique_ptr<Sweep> sweep() const override { return std::make_unique<Pass>(*this); }

 private:
  struct Pass : Sweep {
    explicit Pass(const BayesCost& cost)
        : cost(cost), numerators(cost.alpha_), denominators(cost.mass_), gains(cost.blocks()) {}

    void advance(int64_t end, int64_t first, int64_t count, double* out) override {
      const int64_t* tokens = cost.token_sums_.data();
      const int64_t longest = tokens[end] - tokens[std::min(first, end - 1)];
      numerators.reach(std::min(longest, cost.commonest_count_));
      denominators.reach(longest);
      add_block(end - 1, first);
      suffix_sums(gains, end, first, count, out);
      for (int64_t i = 0; i < count; ++i) {
        out[i] = denominators[tokens[end] - tokens[first + i]] - out[i];
      }
    }

    // A term's log numerator steps up at each earlier block that has the term, and nowhere else.
    void add_block(int64_t block, int64_t horizon) {
      double alone = 0;
      for (int64_t at = cost.counts_.offsets[block]; at < cost.counts_.offsets[block + 1]; ++at) {
        const auto own = static_cast<int64_t>(cost.counts_.values[at]);
        int64_t earlier = 0;
        double reached = numerators[own];
        alone += reached;
        cost.chains_.walk_up(at, horizon, [&](int64_t other, float value) {
          earlier += static_cast<int64_t>(value);
          const double next = numerators[earlier + own] - numerators[earlier];
          gains[other] += next - reached;
          reached = next;
        });
      }
      gains[block] = alone;
    }

    const BayesCost& cost;
    RisingLogs numerators, denominators;
    std::vector<double> gains;  // summed from a start onwards, they give its log numerator
  };

  Sparse counts_;
  ColumnChains chains_;
  double alpha_, mass_;
  std::vector<int64_t> token_sums_;
  int64_t commonest_count_ = 0;
};

}  // namespace

std::unique_ptr<SpanCost> bayes_cost(Sparse counts, double alpha, double mass) {
  return std::make_unique<BayesCost>(std::move(counts), alpha, mass);
}

}  // namespace storyseg
