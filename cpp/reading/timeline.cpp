#include "reading/timeline.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <iterator>
#include <numeric>

#include "linking/wording.hpp"
#include "text/word_scanner.hpp"

namespace storyseg::reading {
namespace {

// Seconds per word. The range is under a thousandfold, so it never admits both units.
constexpr double fastest_speech = 0.08, slowest_speech = 10;
constexpr size_t cues_to_judge_by = 100;
constexpr double utterance_pause = 0.5, whisper_window = 30;
constexpr double hour = 3600;
constexpr double restart = 60;  // seconds that a clock must jump back, and two parts then overlap

double median(std::vector<double> values) {
  if (values.empty()) return NAN;
  const auto upper = values.begin() + values.size() / 2;
  std::nth_element(values.begin(), upper, values.end());
  return (*upper + (values.size() % 2 ? *upper : *std::max_element(values.begin(), upper))) / 2;
}

std::string shortly(double number) {
  char digits[32];
  std::snprintf(digits, sizeof digits, "%g", number);
  return digits;
}

// The seconds per word of each cue, listed once for each word (up to 20), so that a long cue of
// music with few words has little weight in the median.
std::vector<double> paces_of(const std::vector<const Cue*>& cues) {
  std::vector<double> paces;
  for (size_t i = 0; i < cues.size(); ++i) {
    const double end = or_else(cues[i]->end, i + 1 < cues.size() ? cues[i + 1]->start : no_time);
    const int64_t words = count_words(cues[i]->text);
    if (words > 0 && end > cues[i]->start)
      paces.insert(paces.end(), std::min<int64_t>(words, 20), (end - cues[i]->start) / words);
  }
  return paces;
}

double moved(double time, double per_second, double shift) {
  return std::max(std::rint((time / per_second + shift) * 1e6) / 1e6, 0.0);  // no_time stays
}

void move(Cue& cue, double per_second, double shift) {
  cue.start = moved(cue.start, per_second, shift);
  cue.end = moved(cue.end, per_second, shift);
  for (Cue& part : cue.parts) move(part, per_second, shift);
}

std::vector<double> sort_keys(const std::vector<Cue>& cues) {
  std::vector<double> keys;
  for (const Cue& cue : cues)
    keys.push_back(or_else(cue.start, keys.empty() ? -INFINITY : keys.back()));
  return keys;
}

// The Transformers pipeline can count from 0 in each of Whisper's windows.
bool restarts_every_window(const std::vector<Cue>& cues, const std::vector<double>& keys) {
  double spoken = 0;
  for (const Cue& cue : cues) spoken += cue.end > cue.start ? cue.end - cue.start : 0;
  return *std::max_element(keys.begin(), keys.end()) <= whisper_window && whisper_window < spoken;
}

// Whether the cues from `split` to `end` mostly fall where those from `first` already have speech,
// and not in their gaps.
bool collide(const Cue* first, const Cue* split, const Cue* end) {
  std::vector<std::pair<double, double>> spans;
  for (const Cue* cue = first; cue < split; ++cue) {
    if (is_known(cue->start))
      spans.emplace_back(cue->start, cue->end > 0 ? cue->end : cue->start + 5);
  }
  std::sort(spans.begin(), spans.end());
  std::vector<double> starts;
  for (const Cue* cue = split; cue < end && !spans.empty(); ++cue) {
    if (cue->start < spans.back().second) starts.push_back(cue->start + 0.1);
  }
  const auto [earliest, latest] = std::minmax_element(starts.begin(), starts.end());
  if (starts.size() < 3 || *latest - *earliest < restart / 2) return false;
  const size_t inside = std::count_if(starts.begin(), starts.end(), [&](double time) {
    const auto next = std::partition_point(spans.begin(), spans.end(),
                                           [&](const auto& span) { return span.first < time; });
    return next != spans.begin() && time < std::prev(next)->second;
  });
  return 2 * inside > starts.size();
}

// True if the clock goes back at this cue and stays there, and not just for one stray cue.
bool starts_again(const std::vector<double>& keys, size_t at) {
  const double before = std::min(keys[at - 1], keys[at - std::min<size_t>(at, 2)]);
  const double after = keys[std::min(at + 1, keys.size() - 1)];
  const double first =
      *std::find_if(keys.begin(), keys.end(), [](double key) { return key > -INFINITY; });
  return after < keys[at - 1] &&
         (keys[at] < before - restart || (keys[at] < before && keys[at] <= first + 5));
}

// Moves the times on after each place where the clock starts again. `may_sort` says that the cues
// are sorted afterwards, so a part that fits into an earlier gap is left for the sort.
void continue_after_restarts(Recording& recording, bool may_sort) {
  std::vector<Cue>& cues = recording.cues;
  const std::vector<double> keys = sort_keys(cues);
  const bool by_window = restarts_every_window(cues, keys);
  std::vector<size_t> edges{0};
  for (size_t at = 1; at < keys.size(); ++at) {
    const bool goes_back = keys[at] < keys[at - 1] - (by_window || !may_sort ? 1 : restart);
    if (goes_back && (may_sort || starts_again(keys, at))) edges.push_back(at);
  }
  edges.push_back(cues.size());
  std::vector<double> shifts(edges.size() - 1);
  for (size_t part = 1; part < shifts.size(); ++part) {
    const size_t at = edges[part];
    shifts[part] = shifts[part - 1];
    if (by_window || !may_sort ||
        collide(&cues[edges[part - 1]], &cues[at], cues.data() + edges[part + 1])) {
      shifts[part] += std::max(keys[at - 1], or_else(cues[at - 1].end, 0));
      recording.report(Fault::clock_restart, "cue " + std::to_string(at + 1));
    }
  }
  for (size_t part = 1; part < shifts.size(); ++part) {
    for (size_t at = edges[part]; shifts[part] != 0 && at < edges[part + 1]; ++at)
      move(cues[at], 1, shifts[part]);
  }
}

// Keeps a time of day rising where it wraps: at midnight, or from 12:59 to 1:00.
void pass_midnight(std::vector<Cue>& cues) {
  double shift = 0, before = no_time;
  for (size_t at = 0; at < cues.size(); ++at) {
    Cue& cue = cues[at];
    const double turn = turn_of_clock(before, cue.start);
    const bool is_stray = at + 1 < cues.size() && cues[at + 1].start >= before;
    if (!is_stray) shift += turn;
    before = or_else(cue.start, before);
    if (const double own = turn_of_clock(cue.start, cue.end)) cue.end += own;
    if (shift != 0) move(cue, 1, shift);
  }
}

// True if most words of two channels agree, as when both hold one microphone.
bool is_same_speech(const Recording& a, const Recording& b) {
  constexpr double most = 0.7;
  constexpr int64_t fewest_words = 8;
  const auto wording = [](const Recording& channel) {
    std::string text;
    for (const Cue& cue : channel.cues) text.append(cue.text).append(" ");
    return Wording(text);
  };
  const Wording ours = wording(a), theirs = wording(b);
  return ours.size() >= fewest_words && ours.coverage_in(theirs).share >= most &&
         theirs.coverage_in(ours).share >= most;
}

void mend_hours(Recording& recording) {
  std::vector<Cue>& cues = recording.cues;
  for (size_t at = 0; at < cues.size() && cues.size() > 2; ++at) {
    const bool is_first = at == 0, is_last = at + 1 == cues.size();
    const double earliest = is_first ? cues[1].start - restart : cues[at - 1].start;
    const double latest = is_last ? earliest + restart : cues[at + 1].start;
    // An hour of silence may well follow the first cue, or come before the last.
    const bool is_in_order = (is_first && cues[at].start < std::fmax(latest, cues[2].start)) ||
                             (is_last && cues[at].start > earliest);
    if (!is_in_order && mend_hour(cues[at], earliest, latest))
      recording.report(Fault::wrong_hour, "cue " + std::to_string(at + 1));
  }
}

void mend_ends(Recording& recording) {
  std::vector<Cue>& cues = recording.cues;
  for (size_t at = 0; at < cues.size(); ++at) {
    if (mend_end(cues[at], at + 1 < cues.size() ? cues[at + 1].start : no_time))
      recording.report(Fault::wrong_hour, "cue " + std::to_string(at + 1));
  }
}

}  // namespace

double turn_of_clock(double before, double now) {
  if (before >= 20 * hour && before < 24 * hour && now < 4 * hour) return 24 * hour;
  const bool is_one_oclock = now >= hour && now < 1.5 * hour;
  return before >= 12.5 * hour && before < 13 * hour && is_one_oclock ? 12 * hour : 0;
}

bool mend_hour(Cue& cue, double earliest, double latest) {
  const double shift = hour * std::rint((latest - cue.start) / hour), end = cue.end;
  const bool fits = earliest <= cue.start + shift && cue.start + shift <= latest;
  if (shift == 0 || !fits || !(latest - earliest < hour / 4)) return false;
  move(cue, 1, shift);
  if (std::abs(end - cue.start) < hour / 2) cue.end = end;  // only its start was mistyped
  return true;
}

bool mend_end(Cue& cue, double next_start) {
  constexpr double longest_caption = 30;
  constexpr int64_t most_words = 100;
  const double length = cue.end - cue.start;
  if (!(length >= hour) || std::fmod(length, hour) > longest_caption ||
      next_start > cue.end - hour / 2 || count_words(cue.text) > most_words)
    return false;
  cue.end = moved(cue.end, 1, -hour * std::floor(length / hour));
  return true;
}

TimeUnit time_unit_of(const std::vector<Cue>& cues, std::optional<int> usual) {
  std::vector<const Cue*> sample;
  std::vector<double> times;
  for (size_t i = 0; i < cues.size() && sample.size() < cues_to_judge_by; ++i) {
    if (!is_known(cues[i].start)) continue;
    sample.push_back(&cues[i]);
    for (double time : {cues[i].start, cues[i].end}) {
      if (or_else(time, 0) != 0) times.push_back(time);
    }
  }
  const std::vector<double> paces = paces_of(sample);
  const double pace = median(paces);
  if (usual) return {sample.size() > 1 && pace > 1000 * fastest_speech ? 1000 : *usual};
  for (int per_second : {1, 1000}) {
    if (times.empty() ||
        (fastest_speech <= pace / per_second && pace / per_second <= slowest_speech))
      return {per_second};
  }
  const bool has_fractions =
      std::any_of(times.begin(), times.end(), [](double time) { return time != std::floor(time); });
  if (has_fractions && !(pace <= fastest_speech / 10)) return {1};  // milliseconds are whole
  return {std::nullopt, times.back()};
}

void rescale(std::vector<Cue>& cues, double per_second, double shift) {
  if (per_second == 1 && shift == 0) return;
  for (Cue& cue : cues) move(cue, per_second, shift);
}

Cues from_offset(Cues cues, double offset) {
  std::vector<double> starts;
  std::copy_if(cues.starts.begin(), cues.starts.end(), std::back_inserter(starts), is_known);
  if (median(starts) < offset) {
    throw InputError("its clock starts at " + shortly(starts[0]) +
                     " s, and most cues lie before the offset of " + shortly(offset) + " s");
  }
  for (double& time : cues.starts) time = moved(time, 1, -offset);
  for (double& time : cues.ends) time = moved(time, 1, -offset);
  return cues;
}

void keep_in_file_order(Recording& recording) {
  if (recording.cues.empty()) return;
  pass_midnight(recording.cues);
  mend_ends(recording);
  mend_hours(recording);
  continue_after_restarts(recording, false);
}

void put_in_time_order(Recording& recording, bool one_voice) {
  pass_midnight(recording.cues);
  if (one_voice) mend_ends(recording);
  std::vector<double> keys = sort_keys(recording.cues);
  if (std::is_sorted(keys.begin(), keys.end())) return;
  if (one_voice) {
    mend_hours(recording);
    continue_after_restarts(recording, true);
    keys = sort_keys(recording.cues);
  }
  std::vector<size_t> order(keys.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(),
                   [&](size_t a, size_t b) { return keys[a] < keys[b]; });
  std::vector<Cue> sorted;
  for (size_t index : order) sorted.push_back(std::move(recording.cues[index]));
  recording.cues = std::move(sorted);
}

void unfold_parts(std::vector<Cue>& cues) {
  if (std::all_of(cues.begin(), cues.end(), [](const Cue& cue) { return cue.parts.empty(); }))
    return;
  std::vector<Cue> unfolded;
  unfolded.reserve(cues.size());
  for (Cue& cue : cues) {
    std::move(cue.parts.begin(), cue.parts.end(), std::back_inserter(unfolded));
    if (cue.parts.empty()) unfolded.push_back(std::move(cue));
  }
  cues = std::move(unfolded);
}

Recording merged_channels(std::vector<Recording> channels) {
  for (size_t at = channels.size(); at-- > 1;) {
    const auto is_echoed = [&](const Recording& other) {
      return is_same_speech(other, channels[at]);
    };
    if (std::any_of(channels.begin(), channels.begin() + std::min<size_t>(at, 8), is_echoed))
      channels.erase(channels.begin() + at);
  }
  for (Recording& channel : channels) put_in_time_order(channel, true);
  if (channels.size() == 1) return std::move(channels[0]);
  Recording utterances;
  for (Recording& channel : channels) {
    utterances.faults.insert(utterances.faults.end(), channel.faults.begin(), channel.faults.end());
    double silent_from = -INFINITY;
    for (Cue& word : channel.cues) {
      if (silent_from == -INFINITY || word.start - silent_from > utterance_pause)
        utterances.cues.push_back({"", word.start});
      silent_from = word.end;
      utterances.cues.back().parts.push_back(std::move(word));
    }
  }
  put_in_time_order(utterances, false);
  unfold_parts(utterances.cues);
  return utterances;
}

}  // namespace storyseg::reading
