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

// The one step in which methods differ.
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

// What a result was made from. The formats that show single blocks need it.
struct Analysis {
  std::shared_ptr<Blocks> blocks;
  std::shared_ptr<Terms> terms;  // those of the titles
  Scores scores;
  double penalty = 0;
  std::vector<int64_t> edges;  // 0, the boundaries, and the number of blocks; none without words
};

// Of a story that starts at this block, rounded; NaN if the method gives none.
double confidence_at(const Scores& scores, int64_t first);

// It is read-only, so threads may share one.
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
  // For cues that are whole blocks, and boundaries among them that are already known.
  Analysis adopt(std::shared_ptr<const Cues> cues, const std::vector<int64_t>& boundaries) const;
  // `written` is the text that the cues were read from, or empty to count in the cues' own text.
  std::vector<Story> describe(const Analysis& analysis, Text written = {}) const;
};

}  // namespace storyseg
