#include "fusion/network.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/require.hpp"
#include "simd/linear.hpp"
#include "simd/products.hpp"

namespace storyseg {
namespace {

void add_bias(const float* bias, Dense<float>& values) {
  for (int64_t row = 0; row < values.rows(); ++row)
    simd::blend(values.row(row), 1, bias, 1, values.stride(), values.row(row));
}

Dense<float> affine(const Dense<float>& inputs, const Dense<float>& weights) {
  Dense<float> result(inputs.rows(), weights.columns());
  add_bias(weights.row(weights.rows() - 1), result);
  simd::add_product(inputs.row(0), inputs.rows(), inputs.stride(), inputs.columns(), weights.row(0),
                    weights.stride(), result.row(0));
  return result;
}

}  // namespace

Network::Tap::Tap(const Dense<float>& convolutions, int64_t first_row, int64_t shift)
    : shift(shift),
      weights(convolutions.stride() * convolutions.stride()),
      scales(convolutions.stride(), 1e-20f) {
  const int64_t channels = convolutions.columns(), stride = convolutions.stride();
  for (int64_t in = 0; in < channels; ++in) {
    for (int64_t out = 0; out < channels; ++out)
      scales[out] = std::max(scales[out], std::abs(convolutions.row(first_row + in)[out]) / 127);
  }
  for (int64_t in = 0; in < channels; ++in) {
    for (int64_t out = 0; out < channels; ++out) {
      weights[(in / 4 * stride + out) * 4 + in % 4] =
          static_cast<int8_t>(std::rint(convolutions.row(first_row + in)[out] / scales[out]));
    }
  }
}

Network::Network(Dense<float> entry, const Dense<float>& convolutions,
                 const std::vector<int64_t>& dilations, Dense<float> exit)
    : entry_(std::move(entry)), exit_(std::move(exit)) {
  const int64_t channels = entry_.columns();
  require(entry_.rows() > 0 && exit_.rows() == channels + 1 && convolutions.columns() == channels &&
              convolutions.rows() == (3 * channels + 1) * static_cast<int64_t>(dilations.size()),
          "the layers do not fit together");
  int64_t row = 0;
  for (int64_t dilation : dilations) {
    require(dilation >= 1 && dilation <= 4096, "a dilation must be from 1 to 4096");
    Convolution& layer = convolutions_.emplace_back();
    for (int64_t side = -1; side <= 1; ++side, row += channels)
      layer.taps.emplace_back(convolutions, row, side * dilation);
    layer.bias.assign(convolutions.row(row), convolutions.row(row + 1));
    ++row;
  }
}

Dense<float> Network::run(const Dense<float>& values) const {
  require(values.columns() == inputs(), "the network has other inputs");
  Dense<float> hidden = affine(values, entry_);
  const int64_t rows = hidden.rows(), stride = hidden.stride();
  Dense<uint8_t> active(rows, hidden.columns());
  std::vector<float> scales(rows);
  for (const Convolution& layer : convolutions_) {
    simd::rectify_to_bytes(hidden.row(0), rows, stride, active.row(0), scales.data());
    add_bias(layer.bias.data(), hidden);
    for (const Tap& tap : layer.taps) {
      const int64_t count = rows - std::abs(tap.shift), read = std::max<int64_t>(tap.shift, 0);
      if (count <= 0) continue;  // beyond either end there are only zeros
      simd::add_byte_product({active.row(read), &scales[read]}, count,
                             {tap.weights.data(), tap.scales.data()}, stride,
                             hidden.row(read - tap.shift));
    }
  }
  std::transform(hidden.row(0), hidden.row(rows), hidden.row(0),
                 [](float value) { return std::max(value, 0.0f); });
  return affine(hidden, exit_);
}

}  // namespace storyseg
