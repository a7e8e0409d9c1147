#include "search/vector_cost.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/require.hpp"
#include "search/suffix_sums.hpp"
#include "simd/linear.hpp"
#include "simd/search.hpp"

namespace storyseg {
namespace {

// Turns the squared length of a span's weighted sum into its cost.
class VectorCost : public SpanCost {
 public:
  VectorCost(Geometry geometry, int64_t blocks, const std::vector<double>& weights)
      : geometry_(geometry), weight_sums_(blocks + 1), square_sums_(blocks + 1) {
    require(static_cast<int64_t>(weights.size()) == blocks, "there must be one weight per block");
    for (int64_t i = 0; i < blocks; ++i) {
      require(std::isfinite(weights[i]) && weights[i] >= 0, "weights must not be negative");
      weight_sums_[i + 1] = weight_sums_[i] + weights[i];
    }
  }

  int64_t blocks() const override { return static_cast<int64_t>(weight_sums_.size()) - 1; }

  void finish(int64_t end, int64_t first, int64_t count, double* values) const {
    if (geometry_ == Geometry::norm) return simd::negated_roots(values, count);
    simd::spreads({weight_sums_.data() + first, weight_sums_[end]},
                  {square_sums_.data() + first, square_sums_[end]}, geometry_ == Geometry::pairwise,
                  count, values);
  }

 protected:
  // Call for each block in turn, with w_i |u_i|^2.
  void add_squares(int64_t block, double squares) {
    square_sums_[block + 1] = square_sums_[block] + squares;
    require(std::isfinite(square_sums_[block + 1] * weight_sums_.back()),
            "the vectors are too large to square");
  }

 private:
  Geometry geometry_;
  std::vector<double> weight_sums_, square_sums_;
};

// Sums from each block to the last give any span in O(dimensions). They replace the vectors.
class DenseCost : public VectorCost {
 public:
  DenseCost(Geometry geometry, Dense<double> vectors, const std::vector<double>& weights)
      : VectorCost(geometry, vectors.rows(), weights),
        sums_(std::move(vectors)),
        zeros_(1, sums_.columns()) {
    const int64_t rows = sums_.rows(), columns = sums_.columns();
    // Distances ignore the origin, and moving it to the first vector avoids cancellation.
    Dense<double> moved = zeros_;
    if (geometry != Geometry::norm && rows > 0) std::copy_n(sums_.row(0), columns, moved.row(0));
    const double* origin = moved.row(0);
    std::vector<double> squares(rows);
    simd::squared_distances(sums_.row(0), sums_.stride(), rows, origin, squares.data());
    for (int64_t i = 0; i < rows; ++i) add_squares(i, weights[i] * squares[i]);
    simd::sum_upwards(sums_.row(0), sums_.stride(), rows, weights.data(), origin);
  }

  std::unique_ptr<Sweep> sweep() const override { return std::make_unique<Pass>(*this); }

 private:
  struct Pass : Sweep {
    explicit Pass(const DenseCost& cost) : cost(cost) {}
    void advance(int64_t end, int64_t first, int64_t count, double* out) override {
      simd::squared_distances(cost.sums_.row(first), cost.sums_.stride(), count, cost.sum_from(end),
                              out);
      cost.finish(end, first, count, out);
    }
    const DenseCost& cost;
  };

  const double* sum_from(int64_t block) const {
    return block < sums_.rows() ? sums_.row(block) : zeros_.row(0);
  }

  Dense<double> sums_, zeros_;
};

// The squared length of a sum is the sum of all pairs' products, and few pairs share a term.
class SparseCost : public VectorCost {
 public:
  SparseCost(Geometry geometry, Sparse vectors, const std::vector<double>& weights)
      : VectorCost(geometry, vectors.rows(), weights),
        vectors_(std::move(vectors)),
        chains_(vectors_),
        weights_(weights) {
    for (int64_t i = 0; i < vectors_.rows(); ++i) {
      double squares = 0;
      for (int64_t at = vectors_.offsets[i]; at < vectors_.offsets[i + 1]; ++at) {
        squares += double{vectors_.values[at]} * vectors_.values[at];
      }
      add_squares(i, weights[i] * squares);
    }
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
      cost.finish(end, first, count, out);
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
