#include "live/stream.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace storyseg {
namespace {

// Seconds of silence that end a story without asking the model. The first applies while the silence
// lasts. The second applies once the next cue has come, and is longer since the model can then
// judge.
constexpr double silence_so_far = 20, silence_before_cue = 120;
constexpr double rounding = 1e-6, most_excess = 4;
// The share of the delay by which a gap may be decided early, along with one that is due.
constexpr double early_with_odds = 0.15, early_without = 0.33;

// Removes from `cues` all the text before the first word of `block`.
void drop_before(const Blocks& blocks, int64_t block, std::vector<reading::Cue>& cues) {
  const Words& words = *blocks.words;
  const auto& offsets = words.cues->offsets;
  const uint32_t byte = blocks.bytes[block].begin;
  const auto cue = std::upper_bound(offsets.begin(), offsets.end(), byte) - offsets.begin() - 1;
  cues.erase(cues.begin(), cues.begin() + cue);
  cues[0].text.erase(0, byte - offsets[cue]);
  cues[0].mark = static_cast<Mark>(blocks.marks[block]);
  if (blocks.has_times()) cues[0].start = blocks.starts[block];
}

}  // namespace

Stream::Stream(Pipeline pipeline, const Request& request, double delay)
    : pipeline_(std::move(pipeline)), request_(request), delay_(delay) {
  require(delay >= 0 && !request.stories, "a stream takes a delay, and no number of stories");
}

void Stream::push(const reading::Cue& given) {
  add(timekeeper_.add(given));
  end_after_silence(timekeeper_.certain_silence(), silence_before_cue);
}

void Stream::tick(double time) {
  add(timekeeper_.tick(time));
  if (timekeeper_.is_holding()) return;
  advance(time + timekeeper_.shift());
  end_after_silence(now_ - spoken_until_, silence_so_far);
}

void Stream::fall_silent(double seconds) {
  if (is_known(timekeeper_.heard_until())) tick(timekeeper_.heard_until() + seconds);
}

void Stream::add(const std::vector<reading::Cue>& settled) {
  for (const reading::Cue& whole : settled) {
    for (reading::Cue& cue : tidier_.next(whole)) {
      if (is_timed_ || is_known(cue.start)) {
        add_timed(std::move(cue));
      } else {
        add_untimed(cue);
      }
    }
  }
}

void Stream::add_timed(reading::Cue cue) {
  if (!std::exchange(is_timed_, true)) {
    now_ = spoken_until_ = cue.start;
    due_ = now_ + delay_;
  }
  if (is_known(cue.start)) {
    now_ = std::min(now_, cue.start);  // ticks run ahead of a feed that stalls and then catches up
    advance(cue.start);
    end_after_silence(now_ - spoken_until_, silence_before_cue);
  }
  const double start = reading::or_else(cue.start, spoken_until_);
  if (undecided_.empty()) {
    due_ = start + delay_;
    cue.start = std::max(start, spoken_until_);
  }
  spoken_until_ =
      std::max(start, reading::or_else(cue.end, start + count_words(cue.text) / words_per_second));
  // Without an end, the next cue may yet show that it was spoken faster.
  const double heard_until = is_known(cue.end) || !is_known(cue.start) ? spoken_until_ : start;
  undecided_.push_back(std::move(cue));
  advance(heard_until);
}

// Text without times is added a word at a time, so that how it was split into cues changes nothing.
void Stream::add_untimed(const reading::Cue& cue) {
  WordScanner scanner(cue.text);
  size_t copied = 0;
  for (Word word; scanner.next(word); copied = word.bytes.end) {
    if (undecided_.empty()) due_ = now_ + delay_;
    if (undecided_.empty() ||
        (copied == 0 && (cue.mark != no_mark || cue.speaker != undecided_.back().speaker)))
      undecided_.push_back({"", no_time, no_time, cue.speaker, cue.mark});
    std::string& text = undecided_.back().text;
    if (copied == 0 && !text.empty()) text += ' ';
    text.append(cue.text, copied, word.bytes.end - copied);
    spoken_until_ = now_ + 1 / words_per_second;
    advance(spoken_until_);
  }
}

void Stream::advance(double time) {
  now_ = std::max(now_, time);
  while (!undecided_.empty() && due_ <= now_)
    decide_due_gaps(std::max(due_, std::min(spoken_until_, now_)));
}

void Stream::end_after_silence(double silence, double shortest) {
  if (undecided_.empty() || silence < std::max(delay_, shortest)) return;
  int64_t words = words_decided_ - words_before_;
  for (const reading::Cue& cue : undecided_) words += count_words(cue.text);
  const double start =
      story_from_ < decided_.size() ? decided_[story_from_].cue.start : undecided_[0].start;
  if (words >= request_.min_words && !(spoken_until_ - start < request_.min_seconds)) finish_all();
}

void Stream::close() {
  add(timekeeper_.close());
  if (undecided_.empty()) return;
  if (has_decided_) return finish_all();
  // Nothing has been decided yet, so the stream can be segmented as a whole file.
  auto cues = std::make_shared<const Cues>(reading::as_given(undecided_));
  try {
    final_ = pipeline_.describe(pipeline_.analyse(cues, false, request_, [] {}));
    undecided_.clear();
  } catch (const InputError&) {  // it cannot meet the limits, but its text must not be lost
    finish_all();
  }
}

void Stream::finish_all() {
  decide_all_gaps();
  finish_story();
  decided_.clear();
  story_from_ = 0;
  opening_confidence_ = 1;
}

double Stream::due_at(const Blocks& blocks, int64_t gap) const {
  const double since = (blocks.word_offsets.back() - blocks.word_offsets[gap]) / words_per_second;
  return delay_ + (blocks.has_times() ? blocks.ends[gap - 1] : spoken_until_ - since);
}

Blocks Stream::undecided_blocks() const {
  const auto cues = std::make_shared<const Cues>(reading::as_given(undecided_));
  return cut(std::make_shared<const Words>(cues), false, pipeline_.cutter, request_.longest);
}

void Stream::decide_due_gaps(double time) {
  if (!is_timed_ && (request_.min_seconds > 0 || request_.longest.seconds < Longest().seconds))
    throw InputError("the stream has no times, so its limits must be in words");
  const Blocks blocks = undecided_blocks();
  // The gap before the block in progress waits, if a limit may need a cut there.
  const int64_t end = request_.longest.is_limited() ? blocks.size() - 1 : blocks.size();
  const auto next_due = [&](int64_t gap) {
    return gap < end ? due_at(blocks, gap) : std::nextafter(now_, INFINITY);
  };
  time += rounding;
  if (end < 2 || next_due(1) > time) {
    due_ = next_due(1);
    return;
  }
  const std::vector<LiveBlock> fresh = as_live_blocks(blocks);
  const Window window = score_window(fresh, /*goes_on=*/true);
  time += delay_ * (window.has_odds() ? early_with_odds : early_without);
  int64_t gap = 1;
  for (; gap < end && (due_at(blocks, gap) <= time || window.is_plainly_none(gap)); ++gap)
    decide_gap(window, gap, fresh[gap - 1]);
  due_ = next_due(gap);
  drop_before(blocks, gap - 1, undecided_);
}

void Stream::decide_all_gaps() {
  const std::vector<LiveBlock> fresh = as_live_blocks(undecided_blocks());
  const Window window = score_window(fresh, /*goes_on=*/false);
  const auto size = static_cast<int64_t>(fresh.size());
  for (int64_t gap = 1; gap < size; ++gap) decide_gap(window, gap, fresh[gap - 1]);
  add_to_story(fresh.back(), window.otherness(size - 1));
  undecided_.clear();
}

Window Stream::score_window(const std::vector<LiveBlock>& fresh, bool goes_on) {
  Window window(pipeline_, request_, decided_, story_from_, fresh, {words_decided_, goes_on},
                excess_);
  has_decided_ = true;
  if (!window.has_odds()) opening_confidence_ = NAN;
  return window;
}

void Stream::decide_gap(const Window& window, int64_t gap, const LiveBlock& before) {
  add_to_story(before, window.otherness(gap - 1));
  const OpenStory story{words_decided_ - words_before_, decided_[story_from_].cue.start};
  const bool is_cut = window.is_boundary(gap, story);
  excess_ = std::clamp(excess_ + window.excess_of(gap, is_cut), -most_excess, most_excess);
  if (is_cut || story.words >= std::max(pipeline_.longest_span, request_.min_words)) {
    finish_story();
    opening_confidence_ = window.confidence(gap);
  }
}

void Stream::add_to_story(LiveBlock block, double otherness) {
  block.otherness = otherness;
  words_decided_ += block.words;
  decided_.push_back(std::move(block));
}

void Stream::finish_story() {
  const size_t first = reach_back(decided_, story_from_, context_words);
  auto cues = std::make_shared<Cues>();
  for (size_t at = first; at < decided_.size(); ++at) reading::append(decided_[at].cue, *cues);
  Analysis analysis = pipeline_.adopt(std::move(cues), {});
  analysis.edges[0] = story_from_ - first;
  for (size_t at = first; at < decided_.size(); ++at)
    analysis.scores.otherness.push_back(decided_[at].otherness);
  Story story = std::move(pipeline_.describe(analysis)[0]);
  story.first_block = std::exchange(blocks_before_, blocks_before_ + decided_.size() - story_from_);
  story.first_word = std::exchange(words_before_, words_decided_);
  story.confidence = opening_confidence_;
  story.characters = {characters_before_,
                      characters_before_ + static_cast<int64_t>(count_characters(story.text))};
  characters_before_ = story.characters[1] + 1;
  final_.push_back(std::move(story));
  decided_.erase(decided_.begin(),
                 decided_.begin() + reach_back(decided_, decided_.size(), context_words));
  story_from_ = decided_.size();
}

}  // namespace storyseg
