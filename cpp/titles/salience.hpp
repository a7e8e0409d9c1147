// How likely each term of a story is to stand in a title for it.
#pragma once

#include <cmath>
#include <cstdint>
#include <vector>

#include "fusion/network.hpp"
#include "hwy/base.h"
#include "titles/tokens.hpp"

namespace storyseg {

struct SalienceModel {
  static constexpr int64_t features = 15;

  StringIndex terms;
  // A learnt vector for each of `terms`, since some ("niger") suit titles and others ("people") do
  // not.
  Dense<int8_t> vectors;
  Network network;  // from a term's features and its vector to its log odds
};

struct StoryTerm {
  int32_t term, first_token, last_token, count;
  int32_t pairings;  // how often it has the same term beside it as at its first use
  float earliness;   // its uses, weighted by how soon they come
  bool is_name;
};

// The terms of one story at a time, each with the probability that it belongs in the title.
class StoryTerms {
 public:
  StoryTerms(const std::vector<Token>& tokens, const Terms& terms, const SalienceModel& model);

  // Moves to the story of the tokens first ... end - 1.
  void enter(int64_t first, int64_t end);

  const std::vector<StoryTerm>& list() const { return list_; }  // in order of first use
  Dense<float> inputs() const;                                  // a row for each of list()
  const std::vector<float>& chances() const { return chances_; }
  float chance_of(int64_t token) const { return chances_[indices_[tokens_[token].term]]; }

 private:
  void count_terms();

  const std::vector<Token>& tokens_;
  const SalienceModel& model_;
  std::vector<int32_t> totals_, first_uses_, indices_, vector_rows_;  // by term
  std::vector<StoryTerm> list_;
  std::vector<float> chances_;
  int64_t first_ = 0, end_ = 0;
};

// The title model's vectors are stored as bytes. A byte times this is the real value.
constexpr float title_vector_step = 1.0f / 32;

// Writes a row of a byte table to `out`, times `step`, and returns the place after it.
inline float* write_scaled(const Dense<int8_t>& table, int64_t row, float step,
                           float* HWY_RESTRICT out) {
  const int8_t* values = table.row(row);
  const int64_t size = table.columns();
  for (int64_t k = 0; k < size; ++k) out[k] = values[k] * step;
  return out + size;
}

inline float chance_from(float log_odds) { return 1 / (1 + std::exp(-log_odds)); }

}  // namespace storyseg
