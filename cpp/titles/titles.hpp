// A title and keywords for each story, quoted from its own text.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "titles/casing.hpp"
#include "titles/salience.hpp"

namespace storyseg {

// Fitted by bench/titles.py.
struct TitleTable {
  TermFeatures weights;
  StringIndex terms;
  std::vector<float> biases;  // of those terms: "niger" makes titles, and "people" does not
  Casing casing;
};

struct Naming {
  std::string title;  // empty for a story of nothing but labels and loops
  std::vector<std::string> keywords;
};

// `edges` are 0, the boundaries and the number of blocks. The titles are distinct.
std::vector<Naming> name_stories(const Blocks& blocks, const Terms& terms,
                                 const std::vector<int64_t>& edges, const TitleTable& table);

}  // namespace storyseg
