// The traits of a word that follow from its spelling, such as its case and punctuation.
#pragma once

#include <cstdint>

#include "text/unicode.hpp"

namespace storyseg {

namespace trait {
enum : uint32_t {
  // The fusion network reads these eight, in this order.
  capitals = 1 << 0,
  capitalised = 1 << 1,
  digit = 1 << 2,
  question = 1 << 3,
  exclamation = 1 << 4,
  full_stop = 1 << 5,
  colon = 1 << 6,
  quote = 1 << 7,

  ends_sentence = 1 << 8,
  may_end_sentence = 1 << 9,  // as "U.S." may
  ends_clause = 1 << 10,
  opens_sentence = 1 << 11,  // shows that a shortened word before it also ended a sentence

  unspaced = 1 << 12,
  punctuation_before = 1 << 13,
  punctuation_after = 1 << 14,
  name_like = 1 << 15,
  address = 1 << 16,  // a URL, markup or the like
  filler = 1 << 17,
  qualifier = 1 << 18,  // "not", "if" or "allegedly", without which the rest says something else
  before_presenter = 1 << 19,  // "I'm" or "correspondent"
  after_presenter = 1 << 20,   // "reports."
  obscene = 1 << 21,
};
}  // namespace trait

// The quotes and brackets that may stand between a sentence's final stop and the space after it.
constexpr CharacterSet closing_marks = U"\"'”’»«)]}）」』】*_";
constexpr CharacterSet full_width_stops = U"。！？";

struct Spelling {
  uint32_t traits;
  // The CRC-32 of its letters in lower case, with each number as "0". It is 0 if there are none.
  uint32_t hash;

  bool has(uint32_t any_of) const { return traits & any_of; }
};

uint32_t crc32(Text text);
Spelling judge_spelling(Text form);

// Whether judge_spelling would set trait::obscene, without working out the other traits.
bool is_obscene(Text form);

inline bool is_unspaced_qualifier(char32_t c) { return is_one_of(c, U"不没沒未无無非别否勿嫌疑"); }

}  // namespace storyseg
