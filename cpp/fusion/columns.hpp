#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "base/dense.hpp"

namespace storyseg {

// Fills the matrix of evidence from left to right.
class Columns {
 public:
  explicit Columns(Dense<float>& matrix) : matrix_(matrix) {}

  template <class Value>
  void add(const Value& of_block) {
    for (int64_t block = 0; block < matrix_.rows(); ++block)
      matrix_.row(block)[next_] = static_cast<float>(of_block(block));
    ++next_;
  }

  template <class Transform>
  void add(const Dense<float>& values, const Transform& transformed) {
    for (int64_t block = 0; block < matrix_.rows(); ++block) {
      std::transform(values.row(block), values.row(block) + values.columns(),
                     matrix_.row(block) + next_, transformed);
    }
    next_ += values.columns();
  }

  void add(const Dense<float>& values) {
    add(values, [](float value) { return value; });
  }

  // Leaves columns at zero, for evidence that the transcript lacks.
  void skip(int64_t count) { next_ += count; }

 private:
  Dense<float>& matrix_;
  int64_t next_ = 0;
};

// Twice as fast as std::asinh, and as good where only absolute errors matter.
inline float arcsinh(float x) {
  return std::copysign(std::log(std::abs(x) + std::sqrt(x * x + 1)), x);
}

inline float share(int64_t part, int64_t whole) {
  return static_cast<float>(part) / std::max<int64_t>(whole, 1);
}

}  // namespace storyseg
