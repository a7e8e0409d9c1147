#include "simd/products.hpp"

#include <algorithm>
#include <cmath>
#include <type_traits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/products.cpp"
#include "hwy/foreach_target.h"
// These come after it, to be read once for each instruction set.
#include "hwy/cache_control.h"
#include "simd/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace storyseg::simd::HWY_NAMESPACE {

namespace {

// Calls tile.add<height, width>(row, column) for tiles that cover the product. A tile stays in
// registers. Each entry adds its terms in the same order in a tile of any shape, so a row's result
// does not depend on where it stands.
template <int height, class Tile>
HWY_INLINE void add_strip(const Tile& tile, int64_t row) {
  int64_t column = 0;
  if constexpr (lanes == 16) {  // AVX-512 has twice the registers
    for (; column + 4 * lanes <= tile.stride; column += 4 * lanes)
      tile.template add<height, 4>(row, column);
    if (column + 3 * lanes == tile.stride) return tile.template add<height, 3>(row, column);
  }
  for (; column + 2 * lanes <= tile.stride; column += 2 * lanes)
    tile.template add<height, 2>(row, column);
  if (column < tile.stride) tile.template add<height, 1>(row, column);
}

template <int height, class Tile>
HWY_INLINE void add_tiles(const Tile& tile, int64_t rows) {
  int64_t row = 0;
  for (; row + height <= rows; row += height) add_strip<height>(tile, row);
  for (; row + 2 <= rows; row += 2) add_strip<2>(tile, row);
  if (row < rows) add_strip<1>(tile, row);
}

struct FloatTile {
  const float *left, *right, *bias;
  int64_t left_stride, inner, stride;
  float* out;

  template <int height, int width>
  HWY_INLINE void add(int64_t row, int64_t column) const {
    float* target = out + row * stride + column;
    Floats sums[height * width];
    HWY_UNROLL(24)
    for (int i = 0; i < height * width; ++i) sums[i] = load(bias + column + i % width * lanes);
    for (int64_t k = 0; k < inner; ++k) {
      HWY_UNROLL(24)
      for (int i = 0; i < height * width; ++i) {
        sums[i] = hn::MulAdd(splat(left[(row + i / width) * left_stride + k]),
                             load(right + k * stride + column + i % width * lanes), sums[i]);
      }
    }
    HWY_UNROLL(24)
    for (int i = 0; i < height * width; ++i)
      store(target + i / width * stride + i % width * lanes, sums[i]);
  }
};

// Adds to each lane the products of its four bytes. Both ways are exact, and so agree.
template <bool fits_in_16_bits, class Unsigned, class Signed>
HWY_INLINE Ints add_quads(Unsigned activations, Signed weights, Ints sums) {
  if constexpr (fits_in_16_bits && HWY_ARCH_X86 && HWY_TARGET > HWY_AVX3_DL &&
                HWY_TARGET <= HWY_SSSE3) {
    const hn::Repartition<int16_t, decltype(ints)> pairs;
    const auto products = hn::SatWidenMulPairwiseAdd(pairs, activations, weights);
    sums += hn::WidenMulPairwiseAdd(ints, products, hn::Set(pairs, 1));
  } else {
    sums = hn::SumOfMulQuadAccumulate(ints, activations, weights, sums);
  }
#if HWY_COMPILER_GCC_ACTUAL && HWY_TARGET <= HWY_AVX3
  // No instruction. Without it GCC keeps each sum in two registers, and takes twice as long.
  asm("" : "+v"(sums.raw));
#endif
  return sums;
}

template <bool fits_in_16_bits>
struct ByteTile {
  Activations left;
  ByteWeights right;
  int64_t stride;
  float* out;

  template <int height, int width>
  HWY_INLINE void add(int64_t row, int64_t column) const {
    const hn::Repartition<uint8_t, decltype(ints)> activations;
    const hn::Repartition<int8_t, decltype(ints)> weights;
    Ints sums[height * width];
    HWY_UNROLL(24)
    for (int i = 0; i < height * width; ++i) sums[i] = hn::Zero(ints);
    for (int64_t k = 0; k < stride; k += 4) {
      HWY_UNROLL(24)
      for (int i = 0; i < height * width; ++i) {
        int32_t four;
        hwy::CopyBytes<4>(left.values + (row + i / width) * stride + k, &four);
        const int8_t* factors = right.values + k * stride + 4 * (column + i % width * lanes);
        sums[i] = add_quads<fits_in_16_bits>(hn::BitCast(activations, hn::Set(ints, four)),
                                             hn::LoadU(weights, factors), sums[i]);
      }
    }
    Floats column_scales[width];
    HWY_UNROLL(4)
    for (int c = 0; c < width; ++c) column_scales[c] = load(right.scales + column + c * lanes);
    HWY_UNROLL(6)
    for (int r = 0; r < height; ++r) {
      const Floats row_scale = splat(left.scales[row + r]);
      float* target = out + (row + r) * stride + column;
      HWY_UNROLL(4)
      for (int c = 0; c < width; ++c) {
        store(target + c * lanes,
              hn::MulAdd(hn::ConvertTo(floats, sums[r * width + c]), row_scale * column_scales[c],
                         load(target + c * lanes)));
      }
    }
  }
};

// A lane for each of up to a batch of rows. It is never quite 0, so that it can be divided by.
HWY_INLINE BatchFloats greatest_of_rows(const float* values, int64_t count, int64_t stride) {
  Floats most[batch_size];
  HWY_UNROLL(8)
  for (int i = 0; i < batch_size; ++i) most[i] = splat(1e-10f);
  for (int64_t k = 0; k < stride; k += lanes) {
    HWY_UNROLL(8)
    for (int i = 0; i < batch_size; ++i)
      most[i] = hn::Max(most[i], load(values + std::min<int64_t>(i, count - 1) * stride + k));
  }
  return reduce_each<Greater>(batch_floats, most);
}

HWY_INLINE Ints rounded(const float* values, float factor) {
  return hn::NearestInt(load(values) * splat(factor));
}

// Narrowing saturates, which also puts what is negative at 0.
HWY_INLINE void round_to_bytes(const float* values, float factor, int64_t size, uint8_t* out) {
  const hn::Repartition<int16_t, decltype(ints)> shorts;
  const hn::Repartition<uint8_t, decltype(ints)> four_vectors;
  const hn::Rebind<uint8_t, decltype(ints)> one_vector;
  int64_t k = 0;
  for (; k + 4 * lanes <= size; k += 4 * lanes) {
    Ints whole[4];
    HWY_UNROLL(4)
    for (int i = 0; i < 4; ++i) whole[i] = rounded(values + k + i * lanes, factor);
    const auto low = hn::OrderedDemote2To(shorts, whole[0], whole[1]),
               high = hn::OrderedDemote2To(shorts, whole[2], whole[3]);
    hn::StoreU(hn::OrderedDemote2To(four_vectors, low, high), four_vectors, out + k);
  }
  for (; k < size; k += lanes)
    hn::StoreU(hn::DemoteTo(one_vector, rounded(values + k, factor)), one_vector, out + k);
}

}  // namespace

void affine_rows(const float* left, int64_t rows, int64_t left_stride, int64_t inner,
                 const float* right, const float* bias, int64_t stride, float* out) {
  // 12 sums, 2 vectors of `right` and a factor fill AVX2's 16 registers.
  add_tiles<6>(FloatTile{left, right, bias, left_stride, inner, stride, out}, rows);
}

void add_byte_product(Activations left, int64_t rows, ByteWeights right, int64_t stride,
                      float* out) {
  // Below AVX-512 a product of bytes takes several steps, and those need registers too.
  constexpr int height = lanes < 16 ? 4 : 6;
  if (left.bits < 8) return add_tiles<height>(ByteTile<true>{left, right, stride, out}, rows);
  add_tiles<height>(ByteTile<false>{left, right, stride, out}, rows);
}

void rectify_to_bytes(const float* values, int64_t rows, int64_t stride, int bits, uint8_t* out,
                      float* scales) {
  const BatchFloats step = hn::Set(batch_floats, 1.0f / ((1 << bits) - 1));
  for (int64_t first = 0; first < rows; first += batch_size) {
    const int64_t count = std::min<int64_t>(rows - first, batch_size);
    const BatchFloats scale = greatest_of_rows(values + first * stride, count, stride) * step;
    hn::StoreN(scale, batch_floats, scales + first, count);
    float inverses[batch_size];
    hn::StoreU(hn::Set(batch_floats, 1) / scale, batch_floats, inverses);
    for (int64_t row = first; row < first + count; ++row)
      round_to_bytes(values + row * stride, inverses[row - first], stride, out + row * stride);
  }
}

void add_to_rows(const float* addend, int64_t rows, int64_t stride, float* out) {
  for (int64_t row = 0; row < rows; ++row, out += stride) {
    for (int64_t k = 0; k < stride; k += lanes) store(out + k, load(out + k) + load(addend + k));
  }
}

void rectify(float* values, int64_t size) {
  for (int64_t k = 0; k < size; k += lanes)
    store(values + k, hn::Max(load(values + k), splat(0.0f)));
}

void sum_byte_rows(const int8_t* table, int64_t stride, const int32_t* ids, const int64_t* offsets,
                   int64_t rows, float* out) {
  const hn::Rebind<int8_t, decltype(ints)> bytes;
  constexpr int64_t ahead = 24;  // the rows are scattered over megabytes
  const int64_t last = offsets[rows] - 1;
  const auto add = [&](auto width, int64_t row, int64_t k) HWY_ATTR {
    Ints totals[width()];
    for (Ints& total : totals) total = hn::Zero(ints);
    for (int64_t i = offsets[row]; i < offsets[row + 1]; ++i) {
      const int8_t* upcoming = table + ids[std::min(i + ahead, last)] * stride + k;
      hwy::Prefetch(upcoming);
      if (width > 1) hwy::Prefetch(upcoming + width * lanes - 1);  // it may span two lines
      for (int j = 0; j < width; ++j)
        totals[j] += hn::PromoteTo(ints, hn::LoadU(bytes, table + ids[i] * stride + k + j * lanes));
    }
    for (int j = 0; j < width; ++j)
      store(out + row * stride + k + j * lanes, hn::ConvertTo(floats, totals[j]));
  };
  for (int64_t row = 0; row < rows; ++row) {
    int64_t k = 0;
    for (; k + 4 * lanes <= stride; k += 4 * lanes) add(std::integral_constant<int, 4>(), row, k);
    for (; k < stride; k += lanes) add(std::integral_constant<int, 1>(), row, k);
  }
}

}  // namespace storyseg::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace storyseg::simd {

HWY_EXPORT(affine_rows);
void affine_rows(const float* left, int64_t rows, int64_t left_stride, int64_t inner,
                 const float* right, const float* bias, int64_t stride, float* out) {
  HWY_DYNAMIC_DISPATCH(affine_rows)(left, rows, left_stride, inner, right, bias, stride, out);
}

HWY_EXPORT(add_byte_product);
void add_byte_product(Activations left, int64_t rows, ByteWeights right, int64_t stride,
                      float* out) {
  HWY_DYNAMIC_DISPATCH(add_byte_product)(left, rows, right, stride, out);
}

HWY_EXPORT(rectify_to_bytes);
void rectify_to_bytes(const float* values, int64_t rows, int64_t stride, int bits, uint8_t* out,
                      float* scales) {
  HWY_DYNAMIC_DISPATCH(rectify_to_bytes)(values, rows, stride, bits, out, scales);
}

HWY_EXPORT(add_to_rows);
void add_to_rows(const float* addend, int64_t rows, int64_t stride, float* out) {
  HWY_DYNAMIC_DISPATCH(add_to_rows)(addend, rows, stride, out);
}

HWY_EXPORT(rectify);
void rectify(float* values, int64_t size) { HWY_DYNAMIC_DISPATCH(rectify)(values, size); }

HWY_EXPORT(sum_byte_rows);
void sum_byte_rows(const int8_t* table, int64_t stride, const int32_t* ids, const int64_t* offsets,
                   int64_t rows, float* out) {
  HWY_DYNAMIC_DISPATCH(sum_byte_rows)(table, stride, ids, offsets, rows, out);
}

}  // namespace storyseg::simd
#endif
