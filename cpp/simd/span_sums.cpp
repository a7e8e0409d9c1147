#include "simd/span_sums.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/span_sums.cpp"
#include "hwy/foreach_target.h"
// These come after it, to be read once for each instruction set.
#include "simd/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace storyseg::simd::HWY_NAMESPACE {

namespace {

// Of a square with as many vectors as each has lanes.
HWY_INLINE void transpose(Doubles* vectors) {
  constexpr int half = double_lanes / 2;
  HWY_UNROLL(3)
  for (int done = 1; done < double_lanes; done *= 2) {
    Doubles dealt[double_lanes];
    HWY_UNROLL(4)
    for (int i = 0; i < half; ++i) {
      dealt[i] = hn::ConcatEven(doubles, vectors[2 * i + 1], vectors[2 * i]);
      dealt[half + i] = hn::ConcatOdd(doubles, vectors[2 * i + 1], vectors[2 * i]);
    }
    HWY_UNROLL(8)
    for (int i = 0; i < double_lanes; ++i) vectors[i] = dealt[i];
  }
}

// The products of each new row with a vector of starts.
HWY_INLINE void multiply(const NewRows& rows, const double* starts, Doubles* products) {
  HWY_UNROLL(8)
  for (int i = 0; i < panel_rows; ++i) products[i] = splat(0.0);
  HWY_UNROLL(2)
  for (int64_t k = 0; k < rows.stride; ++k) {
    const Doubles part = load(starts + k * panel_rows);
    HWY_UNROLL(8)
    for (int i = 0; i < panel_rows; ++i)
      products[i] = hn::MulAdd(part, splat(rows.values[i * rows.stride + k]), products[i]);
  }
}

}  // namespace

void move_and_weigh(double* rows, int64_t stride, int64_t count, const double* weights,
                    const double* origin, double* squares) {
  for (int64_t i = 0; i < count; ++i, rows += stride) {
    const Doubles weight = splat(weights[i]);
    Doubles square = splat(0.0);
    for (int64_t k = 0; k < stride; k += double_lanes) {
      const Doubles moved = load(rows + k) - load(origin + k), weighed = moved * weight;
      square = hn::MulAdd(moved, weighed, square);
      store(rows + k, weighed);
    }
    squares[i] = sum(square);
  }
}

void add_panel(NewRows& rows, double* total, double* panel) {
  for (int first = 0; first < panel_rows; first += double_lanes) {
    Doubles squares[double_lanes], products[double_lanes], before[double_lanes];
    HWY_UNROLL(8)
    for (int i = 0; i < double_lanes; ++i) squares[i] = products[i] = splat(0.0);
    for (int64_t k = 0; k < rows.stride; k += double_lanes) {
      Doubles running = load(total + k);
      HWY_UNROLL(8)
      for (int i = 0; i < double_lanes; ++i) {
        const Doubles own = load(rows.values + (first + i) * rows.stride + k);
        before[i] = running * splat(-2.0);
        squares[i] = hn::MulAdd(own, own, squares[i]);
        products[i] = hn::MulAdd(own, before[i], products[i]);
        running += own;
      }
      store(total + k, running);
      transpose(before);
      HWY_UNROLL(8)
      for (int i = 0; i < double_lanes; ++i) store(panel + (k + i) * panel_rows + first, before[i]);
    }
    const Doubles square = join_pairwise<Sum, double_lanes>(squares);
    store(rows.squares + first, square);
    store(rows.gains + first, square - join_pairwise<Sum, double_lanes>(products));
  }
}

void extend_spans(const NewRows& rows, const double* panels, int64_t count, double* squares,
                  double* tile) {
  const int64_t width = count * panel_rows;
  for (int64_t start = 0; start < width; start += double_lanes) {
    Doubles products[panel_rows];
    const int64_t in_panel = start % panel_rows;
    multiply(rows, panels + (start - in_panel) * rows.stride + in_panel, products);
    // Counted from the first new row. A span that starts at a new row is just that row at first.
    const Doubles places = hn::Iota(doubles, static_cast<double>(start + panel_rows - width));
    Doubles square = load(squares + start);
    HWY_UNROLL(8)
    for (int i = 0; i < panel_rows; ++i) {
      square =
          hn::IfThenElse(places < splat(static_cast<double>(i)),
                         square + (products[i] + splat(rows.gains[i])), splat(rows.squares[i]));
      store(tile + i * width + start, square);
    }
    store(squares + start, square);
  }
}

}  // namespace storyseg::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace storyseg::simd {

HWY_EXPORT(move_and_weigh);
void move_and_weigh(double* rows, int64_t stride, int64_t count, const double* weights,
                    const double* origin, double* squares) {
  HWY_DYNAMIC_DISPATCH(move_and_weigh)(rows, stride, count, weights, origin, squares);
}

HWY_EXPORT(add_panel);
void add_panel(NewRows& rows, double* total, double* panel) {
  HWY_DYNAMIC_DISPATCH(add_panel)(rows, total, panel);
}

HWY_EXPORT(extend_spans);
void extend_spans(const NewRows& rows, const double* panels, int64_t count, double* squares,
                  double* tile) {
  HWY_DYNAMIC_DISPATCH(extend_spans)(rows, panels, count, squares, tile);
}

}  // namespace storyseg::simd
#endif
