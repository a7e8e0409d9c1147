// Turns the network's outputs into scores for the search.
#pragma once

#include "base/dense.hpp"
#include "fusion/recipe.hpp"
#include "search/search.hpp"

namespace storyseg {

// The columns of the network's result, each as log odds.
enum Output { boundary_output, nearby_output, other_output, output_count };

Scores decide(const Dense<float>& outputs, const Dense<float>& inputs, const Blocks& blocks,
              const DecisionRecipe& recipe, const DecisionWeights& weights);

}  // namespace storyseg
