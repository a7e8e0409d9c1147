// The groups of evidence. Each has a size, and adds that many columns.
#pragma once

#include "base/parallel.hpp"
#include "fusion/columns.hpp"
#include "fusion/recipe.hpp"
#include "text/terms.hpp"

namespace storyseg {

// From repetition alone, so it works in any language.
int64_t cohesion_size(const CohesionRecipe& recipe);
void add_cohesion(const CohesionRecipe& recipe, const Blocks& blocks, const Terms& terms,
                  const Sparse& weighted, const Poll& poll, Columns& out);

// From sums of term vectors. `vectors` has a row for each term of the vocabulary.
int64_t meaning_size(const MeaningRecipe& recipe);
void add_meaning(const MeaningRecipe& recipe, const Terms& terms, const StringIndex& vocabulary,
                 const ByteTable& vectors, const Poll& poll, Columns& out);

// How long each turn is, and the turns around it.
constexpr int64_t turn_columns = 6;
void add_turns(const TalkRecipe& recipe, const Blocks& blocks, Columns& out);

// Who hosts, who answers, who is new and who has finished.
constexpr int64_t speaker_columns = 7;
void add_speakers(const TalkRecipe& recipe, const Blocks& blocks, Columns& out);

}  // namespace storyseg
