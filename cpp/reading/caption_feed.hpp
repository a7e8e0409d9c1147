// SRT or WebVTT that arrives a caption at a time.
#pragma once

#include <vector>

#include "reading/captions.hpp"

namespace storyseg::reading {

class CaptionFeed {
 public:
  // `text` is a caption as a file of its own. Gives the cues that are now settled: one that repeats
  // the last waits for a few more, to show whether the captions roll.
  std::vector<Cue> add(Text text, const Entities& entities, bool is_stray);
  std::vector<Cue> flush() { return settled(true); }

 private:
  std::vector<Cue> settled(bool is_last);

  std::vector<Cue> recent_;
  size_t given_ = 0;  // of those
  Markup markup_{Markup::loose, {}};
  bool known_to_roll_ = false;
};

}  // namespace storyseg::reading
