// The inner loops of matrix products, in floats and in bytes.
#pragma once

#include <cstdint>

namespace storyseg::simd {

// Whole numbers, and the scale of each row (of activations) or each column (of weights).
struct Activations {
  const uint8_t* values;  // rows x stride
  const float* scales;
  int bits;  // 7 or 8; with 7, AVX2 can add two products in 16 bits
};
struct ByteWeights {
  const int8_t* values;  // stride / 4 x stride x 4: four inputs of one output are adjacent
  const float* scales;
};

// out[r] = left[r] * right + bias, for left of rows x inner, and right and out with rows of
// `stride`.
void affine_rows(const float* left, int64_t rows, int64_t left_stride, int64_t inner,
                 const float* right, const float* bias, int64_t stride, float* out);

// out += left * right in whole numbers, for a square `right`.
void add_byte_product(Activations left, int64_t rows, ByteWeights right, int64_t stride,
                      float* out);

// max(row, 0) as bytes, with the greatest of each row filling `bits`.
void rectify_to_bytes(const float* values, int64_t rows, int64_t stride, int bits, uint8_t* out,
                      float* scales);

// out[r] += addend, for each row.
void add_to_rows(const float* addend, int64_t rows, int64_t stride, float* out);

// values = max(values, 0).
void rectify(float* values, int64_t size);

// out[r] = the sum of table[ids[i]] for i from offsets[r] up to offsets[r + 1].
void sum_byte_rows(const int8_t* table, int64_t stride, const int32_t* ids, const int64_t* offsets,
                   int64_t rows, float* out);

}  // namespace storyseg::simd
