// Short names for Highway's vectors. Highway includes this once for each instruction set, which is
// why the guard toggles.
#if defined(STORYSEG_SIMD_VECTORS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef STORYSEG_SIMD_VECTORS_INL
#undef STORYSEG_SIMD_VECTORS_INL
#else
#define STORYSEG_SIMD_VECTORS_INL
#endif

#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace storyseg::simd::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// The build leaves out the targets whose width is unknown until run time.
constexpr hn::ScalableTag<float> floats;
constexpr hn::ScalableTag<double> doubles;
constexpr int lanes = hn::MaxLanes(floats), double_lanes = hn::MaxLanes(doubles);
using Floats = hn::Vec<decltype(floats)>;
constexpr hn::RebindToSigned<decltype(floats)> ints;
using Ints = hn::Vec<decltype(ints)>;
using Doubles = hn::Vec<decltype(doubles)>;

// Rows are taken this many at a time, with a lane for each. A sentence has few more terms.
constexpr hn::CappedTag<float, 8> batch_floats;
constexpr int batch_size = hn::MaxLanes(batch_floats);
using BatchFloats = hn::Vec<decltype(batch_floats)>;

HWY_INLINE Floats load(const float* from) { return hn::LoadU(floats, from); }
HWY_INLINE Doubles load(const double* from) { return hn::LoadU(doubles, from); }
HWY_INLINE Ints load(const int32_t* from) { return hn::LoadU(ints, from); }
HWY_INLINE void store(float* to, Floats vector) { hn::StoreU(vector, floats, to); }
HWY_INLINE void store(double* to, Doubles vector) { hn::StoreU(vector, doubles, to); }
HWY_INLINE Floats splat(float value) { return hn::Set(floats, value); }
HWY_INLINE Doubles splat(double value) { return hn::Set(doubles, value); }

template <class Vector>
HWY_INLINE auto sum(Vector vector) {
  return hn::ReduceSum(hn::DFromV<Vector>(), vector);
}

struct Sum {
  template <class Vector>
  static HWY_INLINE Vector of(Vector a, Vector b) {
    return a + b;
  }
};

struct Greater {
  template <class Vector>
  static HWY_INLINE Vector of(Vector a, Vector b) {
    return hn::Max(a, b);
  }
};

// Joins neighbouring lanes: first those of `a`, then those of `b`.
template <class Join, class Vector>
HWY_INLINE Vector join_pairs(Vector a, Vector b) {
  const hn::DFromV<Vector> tag;
  return Join::of(hn::ConcatEven(tag, b, a), hn::ConcatOdd(tag, b, a));
}

template <class Join, int count, class Vector>
HWY_INLINE Vector join_pairwise(const Vector* vectors) {
  if constexpr (count == 1) {
    return vectors[0];
  } else {
    return join_pairs<Join>(join_pairwise<Join, count / 2>(vectors),
                            join_pairwise<Join, count / 2>(vectors + count / 2));
  }
}

// Lane i of the result joins all the lanes of vectors[i].
template <class Join, class Tag>
HWY_INLINE auto reduce_each(Tag tag, const Floats* vectors) {
  constexpr int count = hn::MaxLanes(Tag());
  Floats totals = join_pairwise<Join, count>(vectors);
  for (int width = lanes; width > count; width /= 2) totals = join_pairs<Join>(totals, totals);
  return hn::ResizeBitCast(tag, totals);
}

template <class Tag>
HWY_INLINE auto sum_each(Tag tag, const Floats* vectors) {
  return reduce_each<Sum>(tag, vectors);
}

// Lane i of the result is rows[i] . query, for a batch of rows.
HWY_INLINE BatchFloats dot_each(const float* const* rows, const float* query, int64_t stride) {
  Floats sums[batch_size];
  HWY_UNROLL(8)
  for (int i = 0; i < batch_size; ++i) sums[i] = splat(0.0f);
  for (int64_t k = 0; k < stride; k += lanes) {
    const Floats part = load(query + k);
    HWY_UNROLL(8)
    for (int i = 0; i < batch_size; ++i) sums[i] = hn::MulAdd(part, load(rows[i] + k), sums[i]);
  }
  return sum_each(batch_floats, sums);
}

}  // namespace storyseg::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
