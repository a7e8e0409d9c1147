// A signature is the summary of a story by which it is linked to a thread: its main terms and a
// vector of its meaning. An index stores it, so its bytes are part of the index's format.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "base/dense.hpp"
#include "text/terms.hpp"

namespace storyseg {

struct Signature {
  struct Term {
    uint32_t hash;
    uint16_t weight;  // from how often and how early it is used; once linked, of a unit vector
    uint16_t rank;    // among the model's terms, commonest first, and capped
  };
  std::array<int8_t, 64> meaning{};  // a unit vector, times 127
  std::vector<Term> terms;

  // The stored form: the meaning, and then each term's three fields, little-endian.
  std::string bytes() const;
  static Signature from_bytes(Text bytes);
};

// The share of all stories that have a term of this rank.
inline float usual_share(int32_t rank) { return std::min(0.4f, 40.0f / (rank + 100)); }

// A signature for each block, where each block is a whole story. `vectors` has a row for each term
// of the vocabulary.
std::vector<Signature> signatures(const Blocks& blocks, const Terms& terms,
                                  const StringIndex& vocabulary, const ByteTable& vectors);

}  // namespace storyseg
