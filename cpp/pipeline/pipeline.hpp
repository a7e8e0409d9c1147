// From a transcript to titled stories, for every method.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "search/search.hpp"
#include "text/analyzer.hpp"
#include "text/cutter.hpp"
#include "titles/titles.hpp"

namespace storyseg {

// Scores a programme's blocks for the search. It is the one step in which methods differ.
class Scorer {
 public:
  virtual ~Scorer() = default;
  virtual Scores score(const std::shared_ptr<Blocks>& blocks, const std::shared_ptr<Terms>& terms,
                       const Poll& poll) const = 0;
};

struct Story {
  int64_t first_block, first_word, word_count;
  double start, end, confidence;  // NaN where there is none
  bool is_other;
  Naming naming;
  std::string text;
  std::array<int64_t, 2> characters;  // where it begins and ends in the text as it was written
};

// The intermediate results behind a segmentation. Output formats that show single blocks need them.
struct Analysis {
  std::shared_ptr<Blocks> blocks;
  std::shared_ptr<Terms> terms;  // as counted for titles, which may differ from the scorer's
  Scores scores;
  double penalty = 0;
  std::vector<int64_t> edges;  // 0, the boundaries, and the number of blocks; none without words
};

// The confidence of a story that starts at block `first`, rounded; NaN if the method gives none.
double confidence_at(const Scores& scores, int64_t first);

// All the parts of a model, from cutting blocks to titling. It is read-only, so CPU threads may
// share one.
struct Pipeline {
  Cutter cutter;
  std::shared_ptr<const Analyzer> analyzer, title_analyzer;
  std::shared_ptr<const Scorer> scorer;
  double penalty;
  int64_t longest_span;
  std::shared_ptr<const TitleModel> title_model;  // without one, stories have no title or keywords

  Analysis analyse(std::shared_ptr<const Cues> cues, bool whole_cues, const Request& request,
                   const Poll& poll) const;
  std::shared_ptr<Blocks> as_blocks(std::shared_ptr<const Cues> cues) const;  // each cue is one
  // The analysis of a segmentation that is already known. Each cue is one block.
  Analysis adopt(std::shared_ptr<const Cues> cues, const std::vector<int64_t>& boundaries) const;
  // Makes the stories of an analysis, with their titles. `written` is the text that the cues were
  // read from, in which their character offsets count. If it is empty, they count in the cues' own
  // text.
  std::vector<Story> describe(const Analysis& analysis, Text written = {}) const;
};

}  // namespace storyseg
