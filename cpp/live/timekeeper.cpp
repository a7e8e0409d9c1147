#include "live/timekeeper.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

#include "reading/timeline.hpp"
#include "text/word_scanner.hpp"

namespace storyseg {
namespace {

using reading::Cue;
using reading::or_else;

constexpr double hour = 3600, jump = 60;  // seconds
// A held cue waits this many seconds for the next, and is then released.
constexpr double longest_wait = 20;
constexpr double usual_pause = 5;
constexpr size_t most_held = 50;

double likely_end(const Cue& cue) { return cue.start + count_words(cue.text) / words_per_second; }

// True if the cue stays on screen far longer than its words take to say.
bool lingers(const Cue& cue) { return cue.end > likely_end(cue) + jump / 2; }

void append(std::vector<Cue> more, std::vector<Cue>& cues) {
  std::move(more.begin(), more.end(), std::back_inserter(cues));
}

}  // namespace

bool Timekeeper::jumps(const Cue& cue) const {
  return cue.start > std::fmax(heard_until_, ticked_to_) + jump || cue.start < last_start_ - jump;
}

std::vector<Cue> Timekeeper::add(Cue cue) {
  const bool is_timed = is_known(cue.start);
  if (is_holding() && !is_timed && !second_ && held_.size() < most_held) {
    held_.push_back(std::move(cue));
    return {};
  }
  if (is_holding() && !is_known(last_start_) && !second_ &&
      std::abs(cue.start - held_[0].start) > hour / 2) {
    second_ = std::move(cue);
    return {};
  }
  if (is_holding() && is_timed) mend_by(cue.start);
  std::vector<Cue> cues = release();
  if (second_) append(add(*std::exchange(second_, std::nullopt)), cues);
  append(is_holding() ? add(std::move(cue)) : admit(std::move(cue)), cues);
  return cues;
}

std::vector<Cue> Timekeeper::admit(Cue cue) {
  const bool is_timed = is_known(cue.start);
  if (is_timed && (!is_known(last_start_) || jumps(cue) || lingers(cue))) {
    if (!jumps(cue)) heard_until_ = lingers(cue) ? likely_end(cue) : or_else(cue.end, cue.start);
    held_.push_back(std::move(cue));
    return {};
  }
  return {settled(std::move(cue))};
}

std::vector<Cue> Timekeeper::tick(double time) {
  ticked_to_ = time;
  if (!is_holding() || time < heard_until_ + longest_wait) return {};
  reading::mend_hour(held_[0], last_start_, time);  // the tick shows that no hour has passed
  return close();
}

std::vector<Cue> Timekeeper::close() {
  if (is_holding()) {
    reading::mend_hour(held_[0], last_start_, heard_until_ + usual_pause);
    reading::mend_end(held_[0], no_time);
  }
  std::vector<Cue> cues = release();
  if (second_) {
    append(add(*std::exchange(second_, std::nullopt)), cues);
    append(close(), cues);
  }
  return cues;
}

double Timekeeper::certain_silence() const {
  if (!is_holding() || !(held_[0].start > heard_until_)) return 0;
  return std::fmod(held_[0].start - heard_until_ + jump, hour) - jump;
}

// Corrects the held cue, given when the next starts. It is out of place if the next cue continues
// from the time of the cue before it.
void Timekeeper::mend_by(double next_start) {
  Cue& cue = held_[0];
  const double earliest = or_else(last_start_, next_start - jump);
  const bool is_out_of_place =
      next_start >= earliest && (cue.start > next_start + jump || cue.start < last_start_ - jump);
  if (is_out_of_place && !reading::mend_hour(cue, earliest, next_start))
    cue.start = cue.end = no_time;
  if (!is_known(last_start_) && second_) reading::mend_hour(cue, earliest, next_start);
  reading::mend_end(cue, next_start);
  if (cue.start < next_start && next_start < cue.end) cue.end = next_start;
}

std::vector<Cue> Timekeeper::release() {
  std::vector<Cue> cues = std::exchange(held_, {});
  for (Cue& cue : cues) cue = settled(std::move(cue));
  return cues;
}

Cue Timekeeper::settled(Cue cue) {
  if (is_known(cue.start)) {
    if (const double turn = reading::turn_of_clock(last_start_, cue.start)) {
      shift_ += turn;
    } else if (cue.start < last_start_ - jump) {  // the clock starts again
      shift_ += heard_until_ - cue.start;
    }
    cue.end += reading::turn_of_clock(cue.start, cue.end);
    last_start_ = cue.start;
    heard_until_ = cue.end >= cue.start ? cue.end : likely_end(cue);
    ticked_to_ = no_time;
  } else {
    heard_until_ += count_words(cue.text) / words_per_second;
  }
  cue.start += shift_;
  cue.end += shift_;
  return cue;
}

}  // namespace storyseg
