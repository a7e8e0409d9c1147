// Cue phrases such as "and finally": the words and word pairs of a block, and the runs of words
// that open and close it.
//
// A phrase is hashed to a slot of the table, and counts only if the slot's key is its own hash. So
// the table holds just phrases that were common in training, and nothing that reads back as text.
#pragma once

#include <cstdint>
#include <vector>

#include "base/dense.hpp"
#include "fusion/recipe.hpp"
#include "text/blocks.hpp"

namespace storyseg {

// Each block has three consecutive bags of phrases: those anywhere in it, those that open it, and
// those that close it.
constexpr int64_t bags_per_block = 3;

struct Phrases {
  std::vector<uint32_t> hashes;
  std::vector<int64_t> offsets{0};  // where each bag begins, and the end of the last

  Phrases(const Blocks& blocks, const PhraseRecipe& recipe);
};

// The blocks' phrases that the table has a vector for, as slots of the table.
struct KnownPhrases {
  std::vector<int32_t> slots;
  std::vector<int64_t> offsets{0};  // where each bag begins, and the end of the last
  // A factor for each bag's sum, so that a long block does not drown the other evidence.
  std::vector<float> scales;

  KnownPhrases(const Blocks& blocks, const PhraseRecipe& recipe, const std::vector<uint32_t>& keys);
};

inline int32_t slot_of(uint32_t hash, size_t slots) {
  return static_cast<int32_t>(uint64_t{hash} * slots >> 32);
}

class PhraseTable {
 public:
  PhraseTable(PhraseRecipe recipe, std::vector<uint32_t> keys, Dense<int8_t> vectors);

  int64_t size() const { return bags_per_block * vectors_.columns(); }

  // Writes each bag's sum of vectors into the last size() columns.
  void write_sums(const Blocks& blocks, Dense<float>& inputs) const;

 private:
  PhraseRecipe recipe_;
  std::vector<uint32_t> keys_;
  Dense<int8_t> vectors_;
};

}  // namespace storyseg
