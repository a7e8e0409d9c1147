// A word, as every length, offset and metric counts it: a run of non-space characters, or up to two
// characters of a script that is written without spaces.
#pragma once

#include <cstdint>

#include "hwy/base.h"
#include "text/unicode.hpp"

namespace storyseg {

struct Span {
  uint32_t begin, end;
};

struct Word {
  Span bytes, characters;
  // Where the word's form ends, which is usually where the word does. In a script without spaces,
  // the form also takes in the next character, so that every overlapping bigram lies within one
  // form.
  uint32_t form_end;
};

class WordScanner {
 public:
  explicit WordScanner(Text text) : text_(text) {}

  // Reads the next word into `word`. Returns false at the end of the text.
  bool next(Word& word) {
    skip_while(is_space);
    if (at_ == text_.size()) return false;
    word.bytes.begin = static_cast<uint32_t>(at_);
    word.characters.begin = characters_before();
    size_t lookahead = 0;
    if (skip_if(is_unspaced)) {
      if (skip_if(is_unspaced) && is_unspaced(first_character(text_.substr(at_))))
        lookahead = unspaced_bytes;
    } else {
      do {
        skip_printable_ascii();
      } while (skip_if([](char32_t c) { return !is_space(c) && !is_unspaced(c); }));
    }
    word.bytes.end = static_cast<uint32_t>(at_);
    word.characters.end = characters_before();
    word.form_end = static_cast<uint32_t>(at_ + lookahead);
    return true;
  }

 private:
  uint32_t characters_before() const { return static_cast<uint32_t>(at_ - continuations_); }

  template <class Predicate>
  bool skip_if(const Predicate& holds) {
    size_t after = at_;
    if (at_ == text_.size() || !holds(next_character(text_, after))) return false;
    continuations_ += after - at_ - 1;
    at_ = after;
    return true;
  }

  template <class Predicate>
  void skip_while(const Predicate& holds) {
    while (skip_if(holds)) {
    }
  }

  // Eight bytes at a time, since a branch on each would be mispredicted at the end of every word.
  void skip_printable_ascii() {
    static_assert(HWY_IS_LITTLE_ENDIAN);
    constexpr uint64_t each_byte = 0x0101010101010101;
    for (; at_ + 8 <= text_.size(); at_ += 8) {
      uint64_t bytes;
      hwy::CopyBytes<8>(text_.data() + at_, &bytes);
      // The top bit of each byte that is below '!' or not ASCII. The lowest is never a false one.
      if (const uint64_t others = ((bytes - '!' * each_byte) | bytes) & 0x80 * each_byte) {
        at_ += hwy::Num0BitsBelowLS1Bit_Nonzero64(others) / 8;
        return;
      }
    }
  }

  Text text_;
  size_t at_ = 0, continuations_ = 0;
};

inline int64_t count_words(Text text) {
  int64_t count = 0;
  WordScanner scanner(text);
  for (Word word; scanner.next(word);) ++count;
  return count;
}

}  // namespace storyseg
