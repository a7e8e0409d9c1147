#include "search/vector_cost.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <utility>

#include "base/require.hpp"
#include "search/span_sums.hpp"
#include "search/suffix_sums.hpp"
#include "simd/search.hpp"
#include "simd/span_sums.hpp"

namespace storyseg {
namespace {

// Turns the squared length of a span's weighted sum into its cost.
class VectorCost : public SpanCost {
 public:
  VectorCost(Geometry geometry, int64_t blocks, const std::vector<double>& weights)
      : geometry_(geometry),
        blocks_(blocks),
        weight_sums_(blocks + Sweep::spare),
        square_sums_(blocks + Sweep::spare) {
    require(static_cast<int64_t>(weights.size()) == blocks, "there must be one weight per block");
    require(std::all_of(weights.begin(), weights.end(),
                        [](double weight) { return weight >= 0 && weight < INFINITY; }),
            "weights must not be negative");
    std::partial_sum(weights.begin(), weights.end(), weight_sums_.begin() + 1);
  }

  int64_t blocks() const override { return blocks_; }

  // `squares` may be `out` itself.
  void finish(int64_t end, int64_t first, int64_t count, const double* squares, double* out) const {
    if (geometry_ == Geometry::norm) return simd::negated_roots(squares, count, out);
    simd::spreads({weight_sums_.data() + first, weight_sums_[end]},
                  {square_sums_.data() + first, square_sums_[end]}, geometry_ == Geometry::pairwise,
                  squares, count, out);
  }

 protected:
  // w_i |u_i|^2 for each block.
  void set_squares(const std::vector<double>& squares) {
    std::partial_sum(squares.begin(), squares.end(), square_sums_.begin() + 1);
    require(std::isfinite(square_sums_[blocks_] * weight_sums_[blocks_]),
            "the vectors are too large to square");
  }

 private:
  Geometry geometry_;
  int64_t blocks_;
  std::vector<double> weight_sums_, square_sums_;
};

// Each column's median over a few evenly spaced rows, so that one outlier cannot drag it away.
Dense<double> typical_row(const Dense<double>& vectors) {
  Dense<double> typical(1, vectors.columns());
  std::array<double, 5> sample;
  for (int64_t column = 0; column < vectors.columns(); ++column) {
    for (size_t i = 0; i < sample.size(); ++i)
      sample[i] = vectors.row(vectors.rows() * (2 * i + 1) / (2 * sample.size()))[column];
    std::sort(sample.begin(), sample.end());
    typical.row(0)[column] = sample[sample.size() / 2];
  }
  return typical;
}

class DenseCost : public VectorCost {
 public:
  DenseCost(Geometry geometry, Dense<double> vectors, const std::vector<double>& weights)
      : VectorCost(geometry, vectors.rows(), weights), vectors_(std::move(vectors)) {
    const int64_t rows = vectors_.rows();
    // Distances ignore the origin, and moving it among the vectors avoids cancellation.
    const Dense<double> origin = geometry == Geometry::norm || rows == 0
                                     ? Dense<double>(1, vectors_.columns())
                                     : typical_row(vectors_);
    std::vector<double> squares(rows);
    simd::move_and_weigh(vectors_.row(0), vectors_.stride(), rows, weights.data(), origin.row(0),
                         squares.data());
    set_squares(squares);
  }

  std::unique_ptr<Sweep> sweep() const override { return std::make_unique<Pass>(*this); }

 private:
  struct Pass : Sweep {
    explicit Pass(const DenseCost& cost) : cost(cost), spans(cost.vectors_) {}
    void advance(int64_t end, int64_t first, int64_t count, double* out) override {
      cost.finish(end, first, count, spans.squares(first, end), out);
    }
    const DenseCost& cost;
    SpanSums spans;
  };

  Dense<double> vectors_;  // times their weights
};

// The squared length of a sum is the sum of all pairs' products, and few pairs share a term.
class SparseCost : public VectorCost {
 public:
  SparseCost(Geometry geometry, Sparse vectors, const std::vector<double>& weights)
      : VectorCost(geometry, vectors.rows(), weights),
        vectors_(std::move(vectors)),
        chains_(vectors_),
        weights_(weights) {
    std::vector<double> squares(vectors_.rows());
    for (int64_t i = 0; i < vectors_.rows(); ++i) {
      for (int64_t at = vectors_.offsets[i]; at < vectors_.offsets[i + 1]; ++at)
        squares[i] += double{vectors_.values[at]} * vectors_.values[at];
      squares[i] *= weights[i];
    }
    set_squares(squares);
  }

  std::unique_ptr<Sweep> sweep() const override { return std::make_unique<Pass>(*this); }

 private:
  struct Pass : Sweep {
    explicit Pass(const SparseCost& cost) : cost(cost), products(cost.blocks()) {}
    void advance(int64_t end, int64_t first, int64_t count, double* out) override {
      const int64_t block = end - 1;
      for (int64_t at = cost.vectors_.offsets[block]; at < cost.vectors_.offsets[end]; ++at) {
        const double own = cost.weights_[block] * cost.vectors_.values[at];
        products[block] += own * own;
        cost.chains_.walk_up(at, first, [&](int64_t other, float value) {
          products[other] += 2 * own * cost.weights_[other] * value;
        });
      }
      suffix_sums(products, end, first, count, out);
      cost.finish(end, first, count, out, out);
    }
    const SparseCost& cost;
    std::vector<double> products;  // by the earlier block of each pair
  };

  Sparse vectors_;
  ColumnChains chains_;
  std::vector<double> weights_;
};

}  // namespace

std::unique_ptr<SpanCost> vector_cost(Geometry geometry, Dense<double> vectors,
                                      const std::vector<double>& weights) {
  return std::make_unique<DenseCost>(geometry, std::move(vectors), weights);
}

std::unique_ptr<SpanCost> vector_cost(Geometry geometry, Sparse vectors,
                                      const std::vector<double>& weights) {
  return std::make_unique<SparseCost>(geometry, std::move(vectors), weights);
}

}  // namespace storyseg
