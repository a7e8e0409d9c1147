// The method of the built-in model: evidence at each gap, a small network, and a length prior.
#pragma once

#include <memory>
#include <utility>

#include "fusion/decision.hpp"
#include "fusion/evidence.hpp"
#include "fusion/network.hpp"
#include "fusion/phrases.hpp"
#include "pipeline/pipeline.hpp"

namespace storyseg {

class Fusion : public Scorer {
 public:
  Fusion(std::shared_ptr<const Evidence> evidence, PhraseTable phrases, Network network,
         Network stream_network, DecisionRecipe recipe, DecisionWeights weights)
      : evidence_(std::move(evidence)),
        phrases_(std::move(phrases)),
        network_(std::move(network)),
        stream_network_(std::move(stream_network)),
        recipe_(std::move(recipe)),
        weights_(weights) {
    require(evidence_ && network_.inputs() == evidence_->size() + phrases_.size() &&
                stream_network_.inputs() == network_.inputs(),
            "the network does not fit the evidence");
  }

  // The network's inputs, a row for each block: the evidence, and then each bag's sum of phrase
  // vectors.
  Dense<float> inputs(const Blocks& blocks, const Terms& terms, const Poll& poll) const {
    Dense<float> values = evidence_->gather(blocks, terms, phrases_.size(), poll);
    phrases_.write_sums(blocks, values);
    return values;
  }

  const Network& network() const { return network_; }

  Scores score(const std::shared_ptr<Blocks>& blocks, const std::shared_ptr<Terms>& terms,
               const Poll& poll) const override {
    const Dense<float> values = inputs(*blocks, *terms, poll);
    const Network& network = blocks->surroundings.goes_on ? stream_network_ : network_;
    return decided(network.run(values), values, *blocks);
  }

  // Scores for the search, from the outputs of this network or of another with the same three
  // outputs.
  Scores decided(const Dense<float>& outputs, const Dense<float>& inputs,
                 const Blocks& blocks) const {
    return decide(outputs, inputs, blocks, recipe_, weights_);
  }

 private:
  std::shared_ptr<const Evidence> evidence_;
  PhraseTable phrases_;
  Network network_, stream_network_;
  DecisionRecipe recipe_;
  DecisionWeights weights_;
};

}  // namespace storyseg
