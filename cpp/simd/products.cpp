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
  }
  for (; column + 2 * lanes <= tile.stride; column += 2 * lanes)
    tile.template add<height, 2>(row, column);
  if (column < tile.stride) tile.template add<height, 1>(row, column);
}

template <int height, class Tile>
HWY_INLINE void add_tiles(const Tile& tile, int64_t rows) {
  int64_t row = 0;
  for (; row + height <= rows; row += height) add_strip<height>(tile, row);
  for (; row < rows; ++row) add_strip<1>(tile, row);
}

struct FloatTile {
  const float *left, *right;
  int64_t left_stride, inner, stride;
  float* out;

  template <int height, int width>
  HWY_INLINE void add(int64_t row, int64_t column) const {
    float* target = out + row * stride + column;
    Floats sums[height * width];
    HWY_UNROLL(24)
    for (int i = 0; i < height * width; ++i)
      sums[i] = load(target + i / width * stride + i % width * lanes);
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
    return sums + hn::WidenMulPairwiseAdd(ints, products, hn::Set(pairs, 1));
  } else {
    return hn::SumOfMulQuadAccumulate(ints, activations, weights, sums);
  }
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
    HWY_UNROLL(24)
    for (int i = 0; i < height * width; ++i) {
      const int64_t r = row + i / width, c = column + i % width * lanes;
      const Floats scale = splat(left.scales[r]) * load(right.scales + c);
      store(out + r * stride + c,
            hn::MulAdd(hn::ConvertTo(floats, sums[i]), scale, load(out + r * stride + c)));
    }
  }
};

}  // namespace

void add_product(const float* left, int64_t rows, int64_t left_stride, int64_t inner,
                 const float* right, int64_t stride, float* out) {
  // 12 sums, 2 vectors of `right` and a factor fill AVX2's 16 registers.
  add_tiles<6>(FloatTile{left, right, left_stride, inner, stride, out}, rows);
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
  const hn::Rebind<uint8_t, decltype(ints)> bytes;
  for (int64_t row = 0; row < rows; ++row, values += stride, out += stride) {
    Floats most = splat(1e-10f);
    for (int64_t k = 0; k < stride; k += lanes) most = hn::Max(most, load(values + k));
    scales[row] = hn::ReduceMax(floats, most) * (1.0f / ((1 << bits) - 1));
    const Floats inverse = splat(1 / scales[row]);
    for (int64_t k = 0; k < stride; k += lanes) {
      // Narrowing saturates, which also puts what is negative at 0.
      hn::StoreU(hn::DemoteTo(bytes, hn::NearestInt(load(values + k) * inverse)), bytes, out + k);
    }
  }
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
      hwy::Prefetch(table + ids[std::min(i + ahead, last)] * stride + k);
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

HWY_EXPORT(add_product);
void add_product(const float* left, int64_t rows, int64_t left_stride, int64_t inner,
                 const float* right, int64_t stride, float* out) {
  HWY_DYNAMIC_DISPATCH(add_product)(left, rows, left_stride, inner, right, stride, out);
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

HWY_EXPORT(sum_byte_rows);
void sum_byte_rows(const int8_t* table, int64_t stride, const int32_t* ids, const int64_t* offsets,
                   int64_t rows, float* out) {
  HWY_DYNAMIC_DISPATCH(sum_byte_rows)(table, stride, ids, offsets, rows, out);
}

}  // namespace storyseg::simd
#endif
