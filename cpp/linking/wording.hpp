// The measure of "the same text". Two texts are compared by their runs of three words, so a
// misheard word costs only itself, and it does not matter where either was cut into stories.
#pragma once

#include <cstdint>
#include <vector>

#include "text/unicode.hpp"

namespace storyseg {

// How much of one text is found in another.
struct Coverage {
  // The share of its words that lie in a run of three that the other text has too.
  double share;
  // That share in its least covered passage. It is low if the other text lacks a whole story.
  double least_share;
};

// A text's words as hashes, without their case and punctuation.
class Wording {
 public:
  explicit Wording(Text text);

  int64_t size() const { return static_cast<int64_t>(words_.size()); }

  // Whether `other` opens with exactly these words.
  bool is_beginning_of(const Wording& other) const;

  Coverage coverage_in(const Wording& other) const;

  // A few dozen hashes for finding copies: nearly equal texts share some, and a text that grows
  // keeps those that it had. An index stores them, so how they are made is part of its format.
  std::vector<int64_t> anchors() const;

  // A few hashes for finding repeats of a story: two stories that share most of their text, at any
  // position, share some. An index stores these too.
  std::vector<int64_t> story_anchors() const;

 private:
  std::vector<uint64_t> runs(int64_t words) const;

  std::vector<uint64_t> words_;
};

}  // namespace storyseg
