#include "text/clock.hpp"

#include <algorithm>
#include <cmath>

namespace storyseg {
namespace {

// Ordinary speech; only used beyond the first and the last known time, and before a long silence.
constexpr double characters_per_second = 15;
constexpr double slowest_characters_per_second = 2;  // Chinese has about 4

std::vector<double> places_of(const Cues& cues) {
  std::vector<double> places(2 * cues.size());
  double start = 0;
  for (int64_t cue = 0; cue < cues.size(); ++cue) {
    const auto length = static_cast<double>(count_characters(cues.text_of(cue)));
    places[2 * cue] = start;
    places[2 * cue + 1] = start + std::max(length, 0.5);  // an empty cue's ends must stay distinct
    start += length + 1;
  }
  return places;
}

// As std::fmax, which passes over an unknown time, but without the call.
double later_of(double a, double b) { return a > b || !is_known(b) ? a : b; }

// Each cue's start and end, less those that cannot be when it was spoken.
std::vector<double> believable_times(const Cues& cues) {
  std::vector<double> times(2 * cues.size());
  double latest_start = no_time, latest_end = no_time;
  for (int64_t cue = 0; cue < cues.size(); ++cue) {
    const double start = cues.starts[cue], end = cues.ends[cue] < start ? no_time : cues.ends[cue];
    latest_start = later_of(latest_start, start);
    latest_end = later_of(latest_end, end);
    // Lines that share a start are one stretch of speech.
    const bool goes_on = cue > 0 && start == cues.starts[cue - 1];
    times[2 * cue] = goes_on || !is_known(start) ? no_time : latest_start;
    times[2 * cue + 1] = end;
    if (goes_on) times[2 * cue - 1] = no_time;
  }
  // A caption that lingers on screen was spoken by the time that the next one begins.
  double next_start = no_time;
  for (int64_t cue = cues.size() - 1; cue >= 0; --cue) {
    if (times[2 * cue + 1] > next_start) times[2 * cue + 1] = next_start;
    if (is_known(times[2 * cue])) next_start = times[2 * cue];
  }
  if (cues.size() && is_known(times.back())) times.back() = latest_end;
  return times;
}

}  // namespace

Clock::Clock(const Cues& cues) : cue_places_(places_of(cues)) {
  const std::vector<double> times = believable_times(cues);
  places_.reserve(times.size() + 2);
  times_.reserve(times.size() + 2);
  const auto add = [&](double place, double time) {
    places_.push_back(place);
    times_.push_back(times_.empty() ? time : std::max(time, times_.back()));
  };
  for (size_t i = 0; i < times.size(); ++i) {
    if (!is_known(times[i])) continue;
    if (i % 2 == 0 && !times_.empty() && !is_known(times[i - 1])) {  // the speech before has no end
      const double characters = cue_places_[i - 1] - places_.back();
      if (times[i] - times_.back() >= long_silence + characters / slowest_characters_per_second)
        add(cue_places_[i - 1], times_.back() + characters / characters_per_second);
    }
    if (i > 0 && times_.empty())
      add(0, std::max(times[i] - cue_places_[i] / characters_per_second, std::min(times[i], 0.0)));
    add(cue_places_[i], times[i]);
  }
  if (has_times() && !is_known(times.back())) {
    add(cue_places_.back(),
        times_.back() + (cue_places_.back() - places_.back()) / characters_per_second);
  }
}

double Clock::at(double place) {
  while (segment_ > 0 && places_[segment_] > place) --segment_;
  while (segment_ + 1 < places_.size() && places_[segment_ + 1] <= place) ++segment_;
  double time = times_[segment_];
  if (segment_ + 1 < places_.size() && place > places_[segment_]) {
    const double slope =
        (times_[segment_ + 1] - time) / (places_[segment_ + 1] - places_[segment_]);
    time += slope * (place - places_[segment_]);
  }
  return std::rint(time * 1000) / 1000;
}

}  // namespace storyseg
