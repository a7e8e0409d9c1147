// Blocks: the stretches of text between candidate boundaries.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "text/clock.hpp"
#include "text/words.hpp"

namespace storyseg {

// Where the blocks lie in a stream: how many words came before, and whether more will follow.
struct Surroundings {
  int64_t words_before = 0;
  bool goes_on = false;
};

// Parallel arrays, one entry for each block. Times never fall, and blocks never overlap.
struct Blocks {
  std::shared_ptr<const Words> words;
  std::vector<int64_t> word_offsets{0};  // one longer than the rest
  std::vector<Span> bytes;
  std::vector<double> starts, ends;  // empty if there are no times
  std::vector<uint8_t> marks;        // at each block's start, where a new speaker counts as a turn
  std::vector<int32_t> speakers;     // of the cue that it starts in
  // The number by which output refers to each block. In a corpus, it is the corpus's own index.
  std::vector<int64_t> numbers;

  Surroundings surroundings;

  int64_t size() const { return static_cast<int64_t>(marks.size()); }
  bool has_times() const { return !starts.empty(); }
  int64_t length(int64_t block) const { return word_offsets[block + 1] - word_offsets[block]; }
  // The seconds of silence before a block.
  double pause(int64_t block) const { return block ? starts[block] - ends[block - 1] : 0; }
  bool follows_silence(int64_t block) const { return has_times() && pause(block) >= long_silence; }

  // Blocks first ... end - 1, joined by one space.
  std::string text(int64_t first, int64_t end) const {
    std::string joined;
    if (first < end) joined.reserve(bytes[end - 1].end - bytes[first].begin);
    for (int64_t block = first; block < end; ++block) {
      if (block > first) joined += ' ';
      joined += words->slice(bytes[block]);
    }
    return joined;
  }
};

}  // namespace storyseg
