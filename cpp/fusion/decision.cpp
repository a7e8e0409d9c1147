#include "fusion/decision.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "fusion/claims.hpp"
#include "search/length_cost.hpp"
#include "search/state_cost.hpp"
#include "search/weighted_cost.hpp"

namespace storyseg {
namespace {

double chance(double odds) { return 1 / (1 + std::exp(-odds)); }

// How surely the two blocks on each side of a gap are all of the kind `other`.
double inside_a_run(const std::vector<double>& is_other, int64_t gap) {
  const auto at = [&](int64_t block) {
    return is_other[std::clamp<int64_t>(block, 0, is_other.size() - 1)];
  };
  return (at(gap - 2) + at(gap - 1)) * (at(gap) + at(gap + 1)) / 4;
}

// Where a boundary is sure but its place is not, no one gap has high odds. So each peak is given
// its neighbours' chances too.
std::vector<double> pooled_at_peaks(const std::vector<double>& odds,
                                    const std::vector<double>& pooling) {
  const int64_t size = odds.size(), reach = pooling.size() / 2;
  std::vector<double> pooled = odds;
  for (int64_t gap = 0; gap < size; ++gap) {
    const int64_t first = std::max<int64_t>(gap - reach, 1), end = std::min(gap + reach + 1, size);
    if (first >= end || odds[gap] < *std::max_element(odds.begin() + first, odds.begin() + end))
      continue;
    double total = 0;
    for (int64_t at = first; at < end; ++at) total += pooling[at - gap + reach] * chance(odds[at]);
    total = std::clamp(total, 1e-12, 0.999);
    pooled[gap] = std::max(odds[gap], std::log(total / (1 - total)));
  }
  return pooled;
}

// Two corrections for the whole programme, as log odds: `height` is taken off the reward of every
// cut, and `trust` is added to every confidence.
struct Bar {
  double height = 0, trust = 0;
};

// Replaces `odds` by the log odds of each gap's claim (see claims.hpp), and returns the bar for a
// cut. F1 is highest when cuts are made where the probability is over half of the best F1, so the
// bar is higher where the claims are sharp. It is higher in a long programme too, since its
// listeners want longer chapters.
Bar claim(const ClaimRecipe& recipe, const Blocks& blocks, std::vector<double>& odds) {
  std::vector<double> chances(odds.size());
  for (size_t gap = 1; gap < odds.size(); ++gap) chances[gap] = chance(odds[gap]);
  const std::vector<double> claimed =
      claims(chances, blocks.word_offsets, recipe.reach, recipe.company);
  for (size_t gap = 0; gap < odds.size(); ++gap) {
    // A share of its own probability still ranks a gap that claimed nothing, in case a limit forces
    // a cut.
    const double sure =
        std::clamp(claimed[gap] + recipe.own_share * (chances[gap] - claimed[gap]), 1e-9, 1 - 1e-9);
    odds[gap] = std::log(sure / (1 - sure));
  }
  const double words = blocks.surroundings.words_before + blocks.word_offsets.back();
  const double sharp = sharpness(claimed), length = std::min(words / recipe.longest, 1.0);
  return {recipe.sharpness_weight * sharp + recipe.length_weight * std::sqrt(length),
          recipe.confidence_length * std::sqrt(length)};
}

// The cost of a unit: a prior on its length, plus a cost for mixing story blocks with `other`
// blocks.
std::shared_ptr<SpanCost> unit_cost(const Blocks& blocks, const std::vector<double>& is_other,
                                    double floor, const DecisionWeights& weights) {
  Dense<double> kinds(blocks.size(), 2);
  for (int64_t block = 0; block < blocks.size(); ++block) {
    kinds.row(block)[0] = std::log(is_other[block] + floor);
    kinds.row(block)[1] = std::log(1 - is_other[block] + floor);
  }
  const std::vector<double> offsets(blocks.word_offsets.begin(), blocks.word_offsets.end());
  return std::make_shared<WeightedCost>(std::vector<WeightedCost::Term>{
      {1, std::make_shared<LengthCost>(offsets, weights.too_short, weights.too_long)},
      {weights.kind_weight, state_cost(kinds)}});
}

}  // namespace

Scores decide(const Dense<float>& outputs, const Dense<float>& inputs, const Blocks& blocks,
              const DecisionRecipe& recipe, const DecisionWeights& weights) {
  const int64_t size = blocks.size();
  require(outputs.rows() == size && outputs.columns() == output_count && inputs.rows() == size,
          "the network's rows must be those of these blocks");
  require((recipe.pooling.empty() || recipe.pooling.size() % 2 == 1) &&
              recipe.cohesion_priors >= 0 && recipe.cohesion_priors <= inputs.columns(),
          "the recipe of the decision is out of range");
  std::vector<double> is_other(size), odds(size);
  for (int64_t block = 0; block < size; ++block)
    is_other[block] = chance(outputs.row(block)[other_output]);
  for (int64_t gap = 0; gap < size; ++gap) {
    const double cohesion =
        std::accumulate(inputs.row(gap), inputs.row(gap) + recipe.cohesion_priors, 0.0);
    odds[gap] = outputs.row(gap)[boundary_output] +
                weights.cohesion_weight * std::min(cohesion, recipe.cohesion_cap) -
                weights.run_weight * inside_a_run(is_other, gap);
  }
  if (!recipe.pooling.empty()) odds = pooled_at_peaks(odds, recipe.pooling);
  const Bar bar = recipe.claims ? claim(*recipe.claims, blocks, odds) : Bar{};
  const std::vector<double> zeros(size);
  Scores scores{unit_cost(blocks, is_other, recipe.kind_floor, weights), zeros, zeros, zeros,
                recipe.balance};
  for (int64_t block = 0; block < size; ++block) {
    const double both = outputs.row(block)[nearby_output] + odds[block];
    scores.rewards[block] = odds[block] - bar.height;
    scores.confidences[block] =
        chance(recipe.confidence_slope * both + recipe.confidence_shift + bar.trust);
    scores.otherness[block] = is_other[block] - recipe.other_from;
  }
  return scores;
}

}  // namespace storyseg
