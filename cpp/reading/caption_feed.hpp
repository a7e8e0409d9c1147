// SRT or WebVTT that arrives a caption at a time.
#pragma once

#include <vector>

#include "reading/captions.hpp"

namespace storyseg::reading {

class CaptionFeed {
 public:
  // Takes one caption, written as a file of its own, and returns the cues that are now final. A
  // caption that repeats the one before waits for a few more, which show whether the captions roll.
  std::vector<Cue> add(Text text, const Entities& entities, bool is_stray);
  std::vector<Cue> flush() { return settled(true); }

 private:
  std::vector<Cue> settled(bool is_last);

  std::vector<Cue> recent_;
  size_t given_ = 0;  // how many of `recent_` have been returned
  Markup markup_{Markup::loose, {}};
  bool known_to_roll_ = false;
};

}  // namespace storyseg::reading
