// How likely each term of a story is to stand in a title for it: a logistic model.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "titles/tokens.hpp"

namespace storyseg {

using TermFeatures = std::array<float, 8>;

struct StoryTerm {
  int32_t term, first_token, count;
  bool is_name;
};

// Goes through the stories of one programme.
class StoryTerms {
 public:
  StoryTerms(const std::vector<Token>& tokens, int32_t terms);

  // Moves to the story of the tokens first ... end - 1.
  void enter(int64_t first, int64_t end);

  const std::vector<StoryTerm>& list() const { return list_; }  // in order of first use
  int32_t index_of(int32_t term) const { return indices_[term]; }
  TermFeatures features(const StoryTerm& term) const;

 private:
  const std::vector<Token>& tokens_;
  std::vector<int32_t> totals_, indices_;  // by term
  std::vector<StoryTerm> list_;
  int64_t first_ = 0, end_ = 0;
};

}  // namespace storyseg
