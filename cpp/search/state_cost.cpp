#include "search/state_cost.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "base/require.hpp"
#include "simd/search.hpp"

namespace storyseg {
namespace {

double lowest_sum(const double* a, const double* b, int64_t size) {
  if (size == 2) return std::min(a[0] + b[0], a[1] + b[1]);  // story or other: too few for a kernel
  return simd::min_sum(a, b, size);
}

class StateCost : public SpanCost {
 public:
  explicit StateCost(const Dense<double>& scores) : sums_(scores.rows() + 1, scores.columns()) {
    for (int64_t block = 0; block < scores.rows(); ++block) {
      for (int64_t state = 0; state < scores.columns(); ++state) {
        require(std::abs(scores.row(block)[state]) < 1e100, "a log-likelihood is too large");
        sums_.row(block + 1)[state] = sums_.row(block)[state] + scores.row(block)[state];
      }
    }
  }

  int64_t blocks() const override { return sums_.rows() - 1; }
  std::unique_ptr<Sweep> sweep() const override { return std::make_unique<Pass>(sums_); }

 private:
  struct Pass : Sweep {
    explicit Pass(const Dense<double>& sums) : sums(sums), negated(sums.columns()) {}
    void advance(int64_t end, int64_t first, int64_t count, double* out) override {
      for (int64_t state = 0; state < sums.columns(); ++state)
        negated[state] = -sums.row(end)[state];
      for (int64_t i = 0; i < count; ++i) {
        const double* before = sums.row(first + i);
        out[i] = lowest_sum(before, negated.data(), sums.columns());
      }
    }
    const Dense<double>& sums;
    std::vector<double> negated;
  };

  Dense<double> sums_;
};

}  // namespace

std::unique_ptr<SpanCost> state_cost(const Dense<double>& log_likelihoods) {
  return std::make_unique<StateCost>(log_likelihoods);
}

}  // namespace storyseg
