// Which runs of a passage make a good title. The twin in torch is model_building/titles/spans.py.
#pragma once

#include <cstdint>
#include <vector>

#include "fusion/network.hpp"
#include "titles/passages.hpp"

namespace storyseg {

// Two networks. `reader` gives each piece its log odds of opening and of closing a well-formed
// span, and three vectors: for when it is a span's first piece, its last, and any piece in it.
// `judge` maps the sum of a span's vectors to its log odds of being a noun phrase and of being a
// whole clause.
struct SpanModel {
  static constexpr int64_t features = 14, most_words = 10, most_characters = 18;

  std::vector<uint32_t> keys;  // the hash that each row of `vectors` is for, at hash % size
  Dense<int8_t> vectors;       // of spellings and of endings
  Network reader, judge;

  Dense<float> inputs(const Passages& passages) const;
};

struct Candidate {
  int32_t first, last;  // pieces
  float score;
};

// The candidate titles with their scores, in no order. None holds a `barred` piece, or leaves out a
// qualifier such as "not" that applies to it.
std::vector<Candidate> rate_spans(const Passages& passages, const std::vector<uint8_t>& barred,
                                  const SpanModel& model);

}  // namespace storyseg
