// What a search needs to know about the cost of making blocks [start, end) one story.
#pragma once

#include <cstdint>
#include <memory>

#include "simd/search.hpp"

namespace storyseg {

// One left-to-right pass over a cost. It holds the running state, so a cost stays read-only.
class Sweep {
 public:
  static constexpr int64_t spare = simd::spare_doubles;

  virtual ~Sweep() = default;

  // Called for end = 1, 2, ... in turn. Writes out[i] = cost(first + i, end) for `count` starts.
  // `first` never falls from one call to the next. `out` must have room for `spare` more values.
  virtual void advance(int64_t end, int64_t first, int64_t count, double* out) = 0;
};

class SpanCost {
 public:
  virtual ~SpanCost() = default;
  virtual int64_t blocks() const = 0;
  virtual int64_t longest() const { return blocks(); }  // no longer span has a finite cost
  // The most by which a cut at `split` can raise the cost of any span that covers the blocks
  // first ... end - 1. Pruning is exact with this much slack: none for most costs, and infinity
  // where there is no bound.
  virtual double split_bound(int64_t /*first*/, int64_t /*split*/, int64_t /*end*/) const {
    return 0;
  }
  virtual std::unique_ptr<Sweep> sweep() const = 0;
};

}  // namespace storyseg
