// Cues as a format's parser gives them, before they are tidied into a transcript.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "text/cues.hpp"

namespace storyseg::reading {

// A cue as the file has it. A caption's lines are joined by line breaks.
struct Cue {
  std::string text;
  double start = no_time, end = no_time;
  std::string speaker = {};
  Mark mark = no_mark;
  // Finer cues with the same text, such as timed words. They stay together when the cue is moved.
  std::vector<Cue> parts = {};
};

enum class Fault { untimed, unreadable, wrong_hour, clock_restart };

struct Recording {
  std::vector<Cue> cues;
  std::vector<std::pair<Fault, std::string>> faults;  // each with its place, such as "line 3"
  int per_second = 1;                                 // the unit that the file's times were in

  void report(Fault fault, std::string place) { faults.emplace_back(fault, std::move(place)); }
};

// `time` if it is known, and otherwise `other`.
inline double or_else(double time, double other) { return is_known(time) ? time : other; }

}  // namespace storyseg::reading
