#include "simd/peak.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/peak.cpp"
#include "hwy/foreach_target.h"
// These come after it, to be read once for each instruction set.
#include "simd/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace storyseg::simd::HWY_NAMESPACE {

double multiply_add(int64_t steps) {
  constexpr int chains = 12;  // enough to hide the latency, and few enough for 16 registers
  const Floats factor = splat(0.5f), addend = splat(1.0f);
  Floats values[chains];
  HWY_UNROLL(12)
  for (int i = 0; i < chains; ++i) values[i] = splat(3.0f + i);
  for (int64_t step = 0; step < steps; ++step) {
    HWY_UNROLL(12)
    for (int i = 0; i < chains; ++i) values[i] = hn::MulAdd(values[i], factor, addend);
  }
  Floats total = splat(0.0f);
  HWY_UNROLL(12)
  for (int i = 0; i < chains; ++i) total += values[i];
  // Each lane tends to 2, which is also its flops in a step. Using it keeps the loop from being
  // dropped.
  return static_cast<double>(sum(total)) * steps;
}

}  // namespace storyseg::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace storyseg::simd {

HWY_EXPORT(multiply_add);
double multiply_add(int64_t steps) { return HWY_DYNAMIC_DISPATCH(multiply_add)(steps); }

}  // namespace storyseg::simd
#endif
