#include "simd/windows.hpp"

#include <algorithm>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/windows.cpp"
#include "hwy/foreach_target.h"
// These come after it, to be read once for each instruction set.
#include "simd/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace storyseg::simd::HWY_NAMESPACE {

void running_totals(const float* rows, int64_t count, int64_t stride, int64_t widest,
                    int32_t* totals) {
  Floats most = splat(1e-20f);
  for (int64_t at = 0; at < count * stride; at += lanes)
    most = hn::Max(most, hn::Abs(load(rows + at)));
  const Floats scale = splat(0x1p30f / widest / hn::ReduceMax(floats, most));
  for (int64_t at = 0; at < count * stride; at += lanes) {
    hn::StoreU(load(totals + at) + hn::NearestInt(load(rows + at) * scale), ints,
               totals + at + stride);
  }
}

void window_cosines(const int32_t* totals, int64_t count, int64_t stride,
                    const std::array<int64_t, 2>* widths, int64_t pairs, float* out,
                    int64_t out_stride) {
  constexpr int together = 4;
  const hn::FixedTag<float, together> few;
  for (int64_t gap = 1; gap < count; ++gap) {
    const int32_t* middle = totals + gap * stride;
    for (int64_t first = 0; first < pairs; first += together) {
      Floats across[together], left[together], right[together];
      HWY_UNROLL(4)
      for (int i = 0; i < together; ++i) {
        const auto [before, after] = widths[std::min(first + i, pairs - 1)];
        const int32_t *start = middle - std::min(before, gap) * stride,
                      *end = middle + std::min(after, count - gap) * stride;
        across[i] = left[i] = right[i] = splat(0.0f);
        for (int64_t k = 0; k < stride; k += lanes) {
          const Floats a = hn::ConvertTo(floats, load(middle + k) - load(start + k)),
                       b = hn::ConvertTo(floats, load(end + k) - load(middle + k));
          across[i] = hn::MulAdd(a, b, across[i]);
          left[i] = hn::MulAdd(a, a, left[i]);
          right[i] = hn::MulAdd(b, b, right[i]);
        }
      }
      const auto lengths = hn::Sqrt(sum_each(few, left)) * hn::Sqrt(sum_each(few, right));
      hn::StoreN(sum_each(few, across) / hn::Max(lengths, hn::Set(few, 1)), few,
                 out + gap * out_stride + first, pairs - first);
    }
  }
}

void trailing_means(const float* rows, int64_t count, int64_t stride, int64_t span, float* out) {
  const Floats zero = splat(0.0f), share = splat(1.0f / span);
  for (int64_t k = 0; k < std::abs(stride); k += lanes) {
    const auto part = [&](int64_t row)
                          HWY_ATTR { return hn::Max(load(rows + row * stride + k), zero); };
    Floats total = zero;
    for (int64_t row = 0; row < std::min(span, count); ++row) {
      total += part(row);
      store(out + row * stride + k, total * splat(1.0f / (row + 1)));
    }
    for (int64_t row = span; row < count; ++row) {
      total += part(row) - part(row - span);
      store(out + row * stride + k, total * share);
    }
  }
}

}  // namespace storyseg::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace storyseg::simd {

HWY_EXPORT(running_totals);
void running_totals(const float* rows, int64_t count, int64_t stride, int64_t widest,
                    int32_t* totals) {
  HWY_DYNAMIC_DISPATCH(running_totals)(rows, count, stride, widest, totals);
}

HWY_EXPORT(window_cosines);
void window_cosines(const int32_t* totals, int64_t count, int64_t stride,
                    const std::array<int64_t, 2>* widths, int64_t pairs, float* out,
                    int64_t out_stride) {
  HWY_DYNAMIC_DISPATCH(window_cosines)(totals, count, stride, widths, pairs, out, out_stride);
}

HWY_EXPORT(trailing_means);
void trailing_means(const float* rows, int64_t count, int64_t stride, int64_t span, float* out) {
  HWY_DYNAMIC_DISPATCH(trailing_means)(rows, count, stride, span, out);
}

}  // namespace storyseg::simd
#endif
