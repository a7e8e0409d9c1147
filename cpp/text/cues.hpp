// Cues: the captions, recogniser's segments or words that a file holds.
#pragma once

#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "base/require.hpp"
#include "base/strings.hpp"
#include "text/unicode.hpp"

namespace storyseg {

// The kind of break that the file marks at the start of a cue. Each kind implies the weaker ones
// before it.
enum Mark : uint8_t { no_mark, paragraph_mark, turn_mark, story_mark };

constexpr double no_time = std::numeric_limits<double>::quiet_NaN();
inline bool is_known(double time) { return !std::isnan(time); }

// The columns of a transcript. Times are seconds.
struct Cues {
  std::string text;                  // the cues, joined by one space
  std::vector<uint32_t> offsets{0};  // where each begins in it, and where one more would
  std::vector<double> starts, ends;
  std::vector<int32_t> speakers;  // numbers in `names`, or StringIndex::absent
  std::vector<uint8_t> marks;
  StringIndex names;

  int64_t size() const { return static_cast<int64_t>(marks.size()); }
  Text text_of(int64_t cue) const {
    return Text(text).substr(offsets[cue], offsets[cue + 1] - offsets[cue] - 1);
  }
  Text speaker_of(int64_t cue) const { return speakers[cue] < 0 ? Text() : names[speakers[cue]]; }

  // Adds a cue. An empty `speaker` means that it has none.
  void append(Text said, double start, double end, Text speaker, Mark mark) {
    if (text.size() + said.size() >= size_t{1} << 31) throw InputError("it has over 2 GB of text");
    if (!marks.empty()) text += ' ';
    text += said;
    offsets.push_back(static_cast<uint32_t>(text.size() + 1));
    starts.push_back(start);
    ends.push_back(end);
    speakers.push_back(speaker.empty() ? StringIndex::absent : names.add(speaker));
    marks.push_back(mark);
  }
};

}  // namespace storyseg
