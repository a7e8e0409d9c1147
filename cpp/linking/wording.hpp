// The measure of "the same text". Two texts are compared by their runs of three words, so a
// misheard word costs only itself, and it does not matter where either was cut into stories.
#pragma once

#include <cstdint>
#include <vector>

#include "text/unicode.hpp"

namespace storyseg {

// How much of one text another has.
struct Coverage {
  double share;        // of its words, those in a run that the other has too
  double least_share;  // the same in its worst passage, which is low if a story is missing
};

// A text's words as hashes, without their case and punctuation.
class Wording {
 public:
  explicit Wording(Text text);

  int64_t size() const { return static_cast<int64_t>(words_.size()); }

  // Whether `other` opens with exactly these words.
  bool is_beginning_of(const Wording& other) const;

  Coverage coverage_in(const Wording& other) const;

  // A few dozen hashes, of which texts that are much the same share some. A text that grows keeps
  // those that it had. An index stores them, so how they are made is part of that format.
  std::vector<int64_t> anchors() const;

  // A few hashes, of which a story shares some with any that has most of its text, wherever in it.
  // An index stores these too.
  std::vector<int64_t> story_anchors() const;

 private:
  std::vector<uint64_t> runs(int64_t words) const;

  std::vector<uint64_t> words_;
};

}  // namespace storyseg
