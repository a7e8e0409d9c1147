// The groups of evidence. Each has a number of columns, and a function that adds them to the
// matrix.
#pragma once

#include "base/parallel.hpp"
#include "fusion/columns.hpp"
#include "fusion/recipe.hpp"
#include "text/terms.hpp"

namespace storyseg {

// Lexical cohesion. It looks only at which terms repeat, so it works in any language.
int64_t cohesion_size(const CohesionRecipe& recipe);
void add_cohesion(const CohesionRecipe& recipe, const Blocks& blocks, const Terms& terms,
                  const Sparse& weighted, const Poll& poll, Columns& out);

// Similarity of meaning across each gap, from sums of term vectors. `vectors` has a row for each
// term of the vocabulary.
int64_t meaning_size(const MeaningRecipe& recipe);
void add_meaning(const MeaningRecipe& recipe, const Terms& terms, const StringIndex& vocabulary,
                 const ByteTable& vectors, const Poll& poll, Columns& out);

// The length of the speaker turn that a block is in, and of the turns before and after it.
constexpr int64_t turn_columns = 6;
void add_turns(const TalkRecipe& recipe, const Blocks& blocks, Columns& out);

// The role of a block's speaker: their share of the talk and of the questions nearby, and how long
// they are silent before and after this turn.
constexpr int64_t speaker_columns = 7;
void add_speakers(const TalkRecipe& recipe, const Blocks& blocks, Columns& out);

}  // namespace storyseg
