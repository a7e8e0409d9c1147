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
};

// What a result was made from. The formats that show single blocks need it.
struct Analysis {
  std::shared_ptr<Blocks> blocks;
  std::shared_ptr<Terms> terms;  // those of the titles
  Scores scores;
  double penalty = 0;
  std::vector<int64_t> edges;  // 0, the boundaries, and the number of blocks; none without words
};

// It is read-only, so threads may share one.
struct Pipeline {
  Cutter cutter;
  std::shared_ptr<const Analyzer> analyzer, title_analyzer;
  std::shared_ptr<const Scorer> scorer;
  double penalty;
  int64_t longest_span;
  std::shared_ptr<const TitleTable> title_table;

  Analysis analyse(std::shared_ptr<const Cues> cues, bool whole_cues, const Request& request,
                   const Poll& poll) const;
  std::vector<Story> describe(const Analysis& analysis) const;
};

}  // namespace storyseg
