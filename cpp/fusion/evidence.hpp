// The evidence: the network's input features at the gap before each block. They come in groups, and
// a group that a transcript lacks, such as timing, is all zeros.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "base/dense.hpp"
#include "base/parallel.hpp"
#include "fusion/recipe.hpp"
#include "text/terms.hpp"

namespace storyseg {

// The name and the number of columns of each group, in order.
std::vector<std::pair<std::string, int64_t>> evidence_groups(const EvidenceRecipe& recipe);

class Evidence {
 public:
  // `vectors` has a row for each term of the vocabulary.
  Evidence(EvidenceRecipe recipe, std::shared_ptr<const StringIndex> vocabulary, ByteTable vectors);

  int64_t size() const;

  // A row for each block, with values of about unit size, and `spare` more columns of zeros.
  Dense<float> gather(const Blocks& blocks, const Terms& terms, int64_t spare,
                      const Poll& poll) const;

 private:
  EvidenceRecipe recipe_;
  std::shared_ptr<const StringIndex> vocabulary_;
  ByteTable vectors_;
};

}  // namespace storyseg
