#include <numeric>

#include "fusion/groups.hpp"
#include "graph/windows.hpp"
#include "search/bayes_cost.hpp"
#include "search/margins.hpp"
#include "text/recurrence.hpp"

namespace storyseg {

int64_t cohesion_size(const CohesionRecipe& recipe) {
  const auto classes = static_cast<int64_t>(recipe.distances.size()) + 1;
  return recipe.priors.size() + recipe.widths.size() + classes * classes + 3 +
         recipe.link_reaches.size();
}

void add_cohesion(const CohesionRecipe& recipe, const Blocks& blocks, const Terms& terms,
                  const Sparse& weighted, const Poll& poll, Columns& out) {
  for (const auto& [alpha, mass, penalty] : recipe.priors) {
    const Dense<double> margins =
        cut_margins(*bayes_cost(terms.counts, alpha, mass), {penalty}, recipe.horizon, poll);
    out.add([&](int64_t block) {
      return recipe.margin_scale * arcsinh(margins.row(0)[block] / recipe.margin_unit);
    });
  }
  if (!recipe.widths.empty()) {
    out.add(window_cosines(weighted, recipe.widths), [&](float cosine) {
      return recipe.cosine_scale * std::sqrt(std::max(cosine, 0.0f)) + recipe.cosine_shift;
    });
  }
  const ColumnChains chains(weighted);
  out.add(recurrence_shares(weighted, chains, recipe.distances),
          [](float part) { return std::sqrt(part); });
  out.add(
      [&](int64_t block) { return std::log(1.0f + blocks.length(block)) + recipe.words_shift; });
  out.add(
      [&](int64_t block) { return std::log(1.0f + terms.tokens_in(block)) + recipe.terms_shift; });
  out.add([&](int64_t block) {
    const uint8_t* noise = blocks.words->noise.data() + blocks.word_offsets[block];
    return share(std::accumulate(noise, noise + blocks.length(block), 0), blocks.length(block));
  });
  out.add(crossing_links(weighted, chains, recipe.link_reaches),
          [&](float ratio) { return recipe.cosine_scale * (ratio - 1); });
}

}  // namespace storyseg
