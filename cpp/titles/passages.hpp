// The few sentences of a story from which its title may be quoted.
#pragma once

#include <cstdint>
#include <vector>

#include "titles/salience.hpp"

namespace storyseg {

// What a title is made of: a word, or one character of a script that has no spaces.
struct Piece {
  Span bytes;
  Spelling spelling;
  uint32_t ending;  // a hash of its last letters, or of the character and the next
  float chance;     // that a term of it is in the title
  bool is_term;
  bool is_repeated;  // its term has already stood in the passage
};

// A sentence, or part of a long one, less its fillers, stutters and labels.
struct Passage {
  int32_t first, end;  // pieces
  bool is_cut_before, is_cut_after;
  int32_t qualifiers;  // in the whole sentence
};

struct Passages {
  std::vector<Piece> pieces;
  std::vector<Passage> list;
};

// The most promising passages of the story in these blocks, up to about `words` words in all.
// `story` must have entered that story.
Passages best_passages(const Blocks& blocks, const Terms& terms, const StoryTerms& story,
                       int64_t first_block, int64_t end_block, int64_t words);

}  // namespace storyseg
