// Detects a text's language from its function words, and counts its terms by that language's rules.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "text/terms.hpp"

namespace storyseg {

// Counts a programme's terms by the rules of whichever language it is in.
class Analyzer {
 public:
  // `languages` has one entry for each list of function words, and then a fallback. The fallback is
  // for text in which no list's words make up more than `least_share` of all.
  Analyzer(std::vector<std::shared_ptr<Language>> languages,
           const std::vector<std::vector<std::string>>& function_words, double least_share);

  // The language of these texts together, as an index into `languages`.
  size_t language_of(const std::vector<const Words*>& texts) const;

  Terms count(const Blocks& blocks) const {
    return languages_[language_of({blocks.words.get()})]->count(blocks);
  }

 private:
  void count_function_words(const Words& words, std::vector<int64_t>& counts) const;

  std::vector<std::shared_ptr<Language>> languages_;
  StringIndex function_words_;               // of all the languages
  std::vector<std::vector<int32_t>> lists_;  // each language's, by their numbers there
  double least_share_;
  uint64_t serial_ = new_serial();
};

}  // namespace storyseg
