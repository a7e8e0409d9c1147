// The rules that choose candidate boundaries.
#pragma once

#include <cstdint>
#include <limits>
#include <memory>

#include "text/blocks.hpp"

namespace storyseg {

enum class CutAt { sentences, pauses, cues, every_few_words };

// The fields are described in python/storyseg/recipes.py.
struct CuttingRecipe {
  int64_t longest_sentence, longest_phrase, longest_pause_block, untimed_pause_block;
  double phrase_pause, block_pause, break_pause, cue_ease, comma_ease;
};

struct Cutter {
  CutAt where;
  int64_t words;  // for every_few_words
  CuttingRecipe recipe;
};

// The maximum length of a story, in words and in seconds. By default there is none.
struct Longest {
  int64_t words = std::numeric_limits<int64_t>::max();
  double seconds = std::numeric_limits<double>::infinity();

  bool is_limited() const { return words < Longest().words || seconds < Longest().seconds; }
};

// Cuts a transcript into blocks. Each stays within `longest`, unless it is a whole cue or a single
// word. With `whole_cues`, as in a corpus, no cue is split, and each counts as a sentence. A
// transcript without words has no blocks.
Blocks cut(std::shared_ptr<const Words> words, bool whole_cues, const Cutter& cutter,
           Longest longest = {});

}  // namespace storyseg
