// A title and keywords for each story, quoted from its own text.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "titles/casing.hpp"
#include "titles/spans.hpp"

namespace storyseg {

// Fitted by model_building/titles/.
struct TitleModel {
  SalienceModel salience;
  SpanModel spans;
  Casing casing;
};

// Throws unless the parts fit together.
void check(const TitleModel& model);

struct Naming {
  std::string title;  // empty for a story of nothing but labels and loops
  std::vector<std::string> keywords;
};

// How many words of a story are searched for its title. Searching more gives no better titles.
inline int64_t words_to_search(int64_t story_words) {
  return std::clamp<int64_t>(20 + story_words / 30, 30, 120);
}

// `edges` are 0, the boundaries and the number of blocks. The titles are distinct.
std::vector<Naming> name_stories(const Blocks& blocks, const Terms& terms,
                                 const std::vector<int64_t>& edges, const TitleModel& model);

}  // namespace storyseg
