#include "fusion/network.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/require.hpp"
#include "simd/products.hpp"
#include "simd/windows.hpp"

namespace storyseg {
namespace {

Dense<float> affine(const Dense<float>& inputs, const Dense<float>& weights) {
  Dense<float> result(inputs.rows(), weights.columns());
  simd::affine_rows(inputs.row(0), inputs.rows(), inputs.stride(), inputs.columns(), weights.row(0),
                    weights.row(weights.rows() - 1), weights.stride(), result.row(0));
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
                 const std::vector<int64_t>& dilations, const std::vector<int64_t>& spans,
                 Dense<float> exit, int activation_bits)
    : entry_(std::move(entry)), exit_(std::move(exit)), activation_bits_(activation_bits) {
  require(activation_bits == 7 || activation_bits == 8, "activations have 7 or 8 bits");
  const int64_t channels = entry_.columns();
  require(entry_.rows() > 0 && exit_.rows() == channels + 1 && convolutions.columns() == channels &&
              convolutions.rows() == (3 * channels + 1) * static_cast<int64_t>(dilations.size()),
          "the layers do not fit together");
  int64_t row = 0;
  require(spans.size() == dilations.size(), "each convolution must have a span");
  for (int64_t dilation : dilations) {
    const int64_t span = spans[convolutions_.size()];
    require(span >= 1, "a span must be positive");
    require(dilation >= 1 && dilation <= 4096, "a dilation must be from 1 to 4096");
    Convolution& layer = convolutions_.emplace_back();
    for (int64_t side = -1; side <= 1; ++side, row += channels)
      layer.taps.emplace_back(convolutions, row, side * dilation);
    layer.bias.assign(convolutions.row(row), convolutions.row(row + 1));
    layer.span = span;
    ++row;
  }
}

struct Network::Bytes {
  int bits;
  Dense<uint8_t> values = {};
  std::vector<float> scales = {};

  void rectify(const Dense<float>& from) {
    if (scales.empty()) values = Dense<uint8_t>(from.rows(), from.columns());
    scales.resize(from.rows());
    simd::rectify_to_bytes(from.row(0), from.rows(), from.stride(), bits, values.row(0),
                           scales.data());
  }

  void add_product(const Tap& tap, Dense<float>& out) const {
    const int64_t count = out.rows() - std::abs(tap.shift), read = std::max<int64_t>(tap.shift, 0);
    if (count <= 0) return;  // beyond either end there are only zeros
    simd::add_byte_product({values.row(read), &scales[read], bits}, count,
                           {tap.weights.data(), tap.scales.data()}, out.stride(),
                           out.row(read - tap.shift));
  }
};

Dense<float> Network::run(const Dense<float>& values) const {
  require(values.columns() == inputs(), "the network has other inputs");
  Dense<float> hidden = affine(values, entry_), means;
  const int64_t rows = hidden.rows(), stride = hidden.stride();
  Bytes own{activation_bits_}, before{activation_bits_}, after{activation_bits_};
  for (const Convolution& layer : convolutions_) {
    own.rectify(hidden);
    const bool is_pooled = layer.span > 1 && rows > 0;
    if (is_pooled) {
      if (means.rows() == 0) means = Dense<float>(rows, hidden.columns());
      simd::trailing_means(hidden.row(0), rows, stride, layer.span, means.row(0));
      before.rectify(means);
      simd::trailing_means(hidden.row(rows - 1), rows, -stride, layer.span, means.row(rows - 1));
      after.rectify(means);
    }
    simd::add_to_rows(layer.bias.data(), rows, stride, hidden.row(0));
    (is_pooled ? before : own).add_product(layer.taps[0], hidden);
    own.add_product(layer.taps[1], hidden);
    (is_pooled ? after : own).add_product(layer.taps[2], hidden);
  }
  simd::rectify(hidden.row(0), rows * stride);
  return affine(hidden, exit_);
}

}  // namespace storyseg
