// The last step of reading any format: normalises spaces, and finds marks and speaker labels.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "reading/recording.hpp"

namespace storyseg::reading {

// Cues are split at `>>`, `>>>` and speakers' labels. A label stays in the text, and chevrons
// become marks. Cues with no text are dropped.
Cues tidy(const std::vector<Cue>& cues);

// The two passes of `tidy`: count the labels of all the cues, and then add each cue.
class Tidier {
 public:
  void count_labels(const Cue& cue);
  void add(const Cue& cue, Cues& tidied);
  // Both passes on one cue, for a stream, which knows only the labels so far.
  std::vector<Cue> next(const Cue& cue);

 private:
  bool is_speaker(Text name) const;

  std::map<std::string, int64_t, std::less<>> labels_;
  Mark pending_ = no_mark;  // a mark with no text of its own belongs to the next cue
  std::string text_;
};

inline void append(const Cue& cue, Cues& cues) {
  cues.append(cue.text, cue.start, cue.end, cue.speaker, cue.mark);
}

// Converts cues without splitting or dropping any, since a corpus's boundaries are indices of cues.
Cues as_given(const std::vector<Cue>& cues);

// Turns \r\n and \r into \n, and also the \r\r\n of a file that was converted twice.
std::string with_plain_line_ends(Text text);

// Removes a terminal's ANSI colour codes.
std::string without_colour_codes(Text text);

}  // namespace storyseg::reading
