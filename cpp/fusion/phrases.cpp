#include "fusion/phrases.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "hwy/cache_control.h"
#include "simd/products.hpp"

namespace storyseg {

Phrases::Phrases(const Blocks& blocks, const PhraseRecipe& recipe) {
  require(recipe.edge_words >= 0 && recipe.edge_words <= 16, "a block's edge is at most 16 words");
  const auto joined = [mix = recipe.mix](uint32_t first, uint32_t second) {
    return ((first ^ first >> 15) * mix + second + 1) * mix;
  };
  hashes.resize(2 * (blocks.words->size() + recipe.edge_words * blocks.size()));
  uint32_t* out = hashes.data();
  std::vector<uint32_t> words;
  for (int64_t block = 0; block < blocks.size(); ++block) {
    words.resize(blocks.length(block) + 1);
    int64_t count = 0;
    for (int64_t word = blocks.word_offsets[block]; word < blocks.word_offsets[block + 1]; ++word) {
      // Branch-free for speed: every hash is written, and the next overwrites an unwanted one.
      words[count] = blocks.words->spellings[word].hash;
      count += words[count] != 0 && !blocks.words->noise[word];
    }
    words[count] = 0;  // stands for what is beyond the block
    for (int64_t i = 0; i < count; ++i) {
      *out++ = words[i];
      *out++ = joined(words[i], words[i + 1]);
    }
    offsets.push_back(out - hashes.data());
    for (const bool is_closing : {false, true}) {  // the first word, the first two, and so on
      uint32_t running = is_closing ? 2 : 1;
      for (int64_t depth = 0; depth < recipe.edge_words; ++depth) {
        running =
            joined(running, depth < count ? words[is_closing ? count - 1 - depth : depth] : 0);
        *out++ = running;
      }
      offsets.push_back(out - hashes.data());
    }
  }
  hashes.resize(offsets.back());
}

KnownPhrases::KnownPhrases(const Blocks& blocks, const PhraseRecipe& recipe,
                           const std::vector<uint32_t>& keys) {
  require(!keys.empty(), "the table of phrases must have a slot");
  const Phrases all(blocks, recipe);
  // The look-ups come first and apart, so that none waits for another's miss of the cache.
  constexpr int64_t lookups_ahead = 64;
  const auto size = static_cast<int64_t>(all.hashes.size());
  slots.resize(size);
  for (int64_t at = 0; at < size; ++at) slots[at] = slot_of(all.hashes[at], keys.size());
  for (int64_t at = 0; at < size; ++at) {
    hwy::Prefetch(&keys[slots[std::min(at + lookups_ahead, size - 1)]]);
    // Branch-free for speed: the slot becomes -1 if it holds another phrase.
    slots[at] |= -(keys[slots[at]] != all.hashes[at]);
  }
  offsets.reserve(all.offsets.size());
  scales.reserve(all.offsets.size());
  int64_t count = 0;
  for (size_t bag = 0; bag + 1 < all.offsets.size(); ++bag) {
    for (int64_t at = all.offsets[bag], end = all.offsets[bag + 1]; at < end; ++at) {
      // Branch-free for speed: every slot is written, and the next overwrites a -1.
      const int32_t slot = slots[count] = slots[at];
      count += slot >= 0;
    }
    offsets.push_back(count);
    scales.push_back(1 / std::sqrt(all.offsets[bag + 1] - all.offsets[bag] + recipe.padding));
  }
  slots.resize(count);
}

PhraseTable::PhraseTable(PhraseRecipe recipe, std::vector<uint32_t> keys, Dense<int8_t> vectors)
    : recipe_(recipe), keys_(std::move(keys)), vectors_(std::move(vectors)) {
  require(static_cast<int64_t>(keys_.size()) == vectors_.rows(), "each slot must have a vector");
}

void PhraseTable::write_sums(const Blocks& blocks, Dense<float>& inputs) const {
  const KnownPhrases known(blocks, recipe_, keys_);
  const int64_t width = vectors_.columns();
  Dense<float> sums(known.scales.size(), width);
  simd::sum_byte_rows(vectors_.row(0), vectors_.stride(), known.slots.data(), known.offsets.data(),
                      sums.rows(), sums.row(0));
  for (int64_t bag = 0; bag < sums.rows(); ++bag) {
    float* out =
        inputs.row(bag / bags_per_block) + inputs.columns() - size() + bag % bags_per_block * width;
    const float scale = recipe_.step * known.scales[bag];
    for (int64_t k = 0; k < width; ++k) out[k] = sums.row(bag)[k] * scale;
  }
}

}  // namespace storyseg
