// Inference for the fusion network, whose twin in torch is in python/storyseg/methods/neural/.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "base/dense.hpp"

namespace storyseg {

// h = inputs * entry;  h += convolution(relu(h)) for each dilation;  result = relu(h) * exit
//
// The convolutions, which are nearly all of the work, are done in bytes. Each row of activations
// has its own scale, so a block's result depends only on the blocks that the network reads for it.
class Network {
 public:
  // Each layer's weights are inputs x outputs, with the bias as one more row. A convolution's
  // inputs are the channels `dilation` rows before, in the row itself, and `dilation` rows after.
  // With a span over 1, the outer two are the means of that many rows from there outwards.
  Network(Dense<float> entry, const Dense<float>& convolutions,
          const std::vector<int64_t>& dilations, const std::vector<int64_t>& spans,
          Dense<float> exit, int activation_bits);

  // A network without convolutions, which is a perceptron with one hidden layer.
  Network(Dense<float> entry, Dense<float> exit)
      : Network(entry, Dense<float>(0, entry.columns()), {}, {}, std::move(exit), 8) {}

  int64_t inputs() const { return entry_.rows() - 1; }
  int64_t outputs() const { return exit_.columns(); }
  Dense<float> run(const Dense<float>& inputs) const;

 private:
  struct Tap {
    int64_t shift;  // from a row to the one that it reads
    std::vector<int8_t, CacheAligned<int8_t>> weights;
    std::vector<float> scales;

    Tap(const Dense<float>& convolutions, int64_t first_row, int64_t shift);
  };
  struct Convolution {
    std::vector<Tap> taps;
    std::vector<float> bias;
    int64_t span;
  };
  struct Bytes;

  Dense<float> entry_, exit_;
  std::vector<Convolution> convolutions_;
  int activation_bits_;
};

}  // namespace storyseg
