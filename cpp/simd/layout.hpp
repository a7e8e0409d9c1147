// How data lies in memory for the inner loops.
#pragma once

#include <cstdint>

namespace storyseg::simd {

// Dense rows are padded with zeros to a multiple of this, so that they are whole vectors on any
// CPU. Bytes are widened as they are loaded, and so count as floats.
template <class T>
constexpr int64_t row_multiple = sizeof(T) == 8 ? 8 : 16;

struct SparseRows {
  const int64_t* offsets;
  const int32_t* indices;
  const float* values;
  int64_t count;
};

}  // namespace storyseg::simd
