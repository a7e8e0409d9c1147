#include "reading/captions.hpp"

#include <algorithm>

#include "reading/cursor.hpp"
#include "reading/rolling.hpp"
#include "reading/timeline.hpp"
#include "reading/times.hpp"
#include "reading/timing_lines.hpp"

namespace storyseg::reading {
namespace {

bool is_webvtt(Text text) { return starts_with(strip_left(text, is_space), "WEBVTT"); }
bool is_number(Text line) { return consists_of(strip(line), is_digit); }
std::string place_of(size_t line) { return "line " + std::to_string(line + 1); }

bool opens_other_block(Text line) {
  Cursor c(line);
  const bool is_keyword = c.take("NOTE") || c.take("STYLE") || c.take("REGION") || c.take("WEBVTT");
  return (is_keyword && (c.at_end() || c.take_one(is_space))) || starts_with(line, "Region: ");
}

// Reads a caption file line by line. A cue's text is all that stands between its timing line and
// the next, less the next cue's identifier and whatever is recognisably not speech.
class Scanner {
 public:
  explicit Scanner(Text text)
      : lines_(split(text, '\n')),
        is_webvtt_(is_webvtt(text)),
        has_true_arrows_(contains(text, "-->")) {}

  Recording read() {
    std::optional<Timing> timing;
    size_t line = next_timing(0, timing);
    has_numbers_ = ends_with_number(line);
    const std::string opening = is_webvtt_ ? below_header(line, timing.has_value()) : title(line);
    if (!timing && !opening.empty()) {
      throw InputError(is_webvtt_ ? "it is headed WEBVTT, but its text has no timing lines"
                                  : "it has no timing line, such as 00:00:01,000 --> 00:00:02,000");
    }
    if (!opening.empty())
      recording_.cues.push_back({opening, parse_clock(timing->start), parse_clock(timing->start)});
    while (timing) {
      Cue cue{text_on(*timing, is_webvtt_), parse_clock(timing->start), parse_clock(timing->end)};
      if (!is_known(cue.start) || !is_known(cue.end))
        recording_.report(Fault::untimed, place_of(line));
      const size_t next = next_timing(line + 1, timing);
      ++cues_seen_;
      const size_t text_end = timing && names_next_cue(line, next) ? next - 1 : next;
      add_text(line, line + 1, text_end, cue.text);
      recording_.cues.push_back(std::move(cue));
      line = next;
    }
    return std::move(recording_);
  }

 private:
  size_t next_timing(size_t line, std::optional<Timing>& timing) const {
    timing.reset();
    for (; line < lines_.size(); ++line) {
      const std::optional<Timing> found = as_timing(lines_[line]);
      if (found && may_open_cue(line)) {
        timing = found;
        return line;
      }
    }
    return line;
  }

  // In a file that uses "-->", "09:15 -> 10:45" is text, unless it stands where a timing line
  // would.
  bool may_open_cue(size_t line) const {
    if (!has_true_arrows_ || contains(lines_[line], "-->") || line == 0) return true;
    const Text above = lines_[line - 1];
    const bool is_second = line == 1 || is_blank(lines_[line - 2]);
    return is_blank(above) || (is_number(above) && (is_second || !is_webvtt_)) ||
           (is_second && !as_timing(above) && !opens_other_block(above));
  }

  bool ends_with_number(size_t end) const {
    while (end > 0 && is_blank(lines_[end - 1])) --end;
    return end > 0 && is_number(split_at_spaces(lines_[end - 1]).back());
  }

  // The text above the first cue of an SRT file: a title, or a cue whose timing line is damaged.
  std::string title(size_t end) const {
    const std::string head = join({lines_.begin(), lines_.begin() + end}, " ");
    std::vector<Text> words = split_at_spaces(head);
    if (has_numbers_ && end < lines_.size()) words.pop_back();
    return join(words, " ");
  }

  std::string below_header(size_t end, bool is_above_cue) {
    size_t line = 0;
    while (is_blank(lines_[line])) ++line;
    while (line < end && !is_blank(lines_[line])) ++line;
    std::string text;
    add_text(0, line, is_above_cue ? end - 1 : end, text);
    return text;
  }

  // The line above a timing line may name the cue, and is then no part of the one before.
  bool names_next_cue(size_t own, size_t next) const {
    if (next < own + 2) return false;
    const Text name = lines_[next - 1];
    if (next == own + 2 || !is_blank(lines_[next - 2])) return has_numbers_ && is_number(name);
    if (is_number(name) || !is_webvtt_) return is_number(name);
    const bool is_the_only_text =
        contains(strip(name), " ") && std::all_of(&lines_[own + 1], &lines_[next - 1], is_blank);
    return !is_the_only_text;
  }

  // Real files have blank lines inside the braces of a style.
  size_t end_of_block(size_t line, size_t end) const {
    const bool is_style = starts_with(lines_[line], "STYLE");
    for (bool in_braces = false; line < end && (in_braces || !is_blank(lines_[line])); ++line) {
      const size_t brace = lines_[line].find_last_of("{}");
      if (is_style && brace != Text::npos) in_braces = lines_[line][brace] == '{';
    }
    return line;
  }

  // Where the text begins in a paragraph that has no timing line of its own.
  size_t past_debris(size_t timing_line, size_t first, size_t end) {
    if (is_webvtt_ && opens_other_block(lines_[first])) return end_of_block(first, end);
    const bool is_alone = first + 1 == end || is_blank(lines_[first + 1]);
    if (is_alone && has_numbers_ && strip(lines_[first]) == std::to_string(cues_seen_ + 1))
      return first + 1;
    size_t line = first;
    if (!is_alone && consists_of(lines_[line], is_digit)) ++line;
    if (is_broken_timing(lines_[line])) ++line;
    if (line > first) recording_.report(Fault::untimed, "after " + place_of(timing_line));
    return line;
  }

  void add_text(size_t timing_line, size_t first, size_t end, std::string& text) {
    bool is_apart = false;
    for (size_t line = first; line < end;) {
      const Text words = strip(lines_[line]);
      const bool opens_segment = is_webvtt_ && starts_with(lines_[line], "WEBVTT");  // of a stream
      const size_t kept_from = !words.empty() && (is_apart || opens_segment)
                                   ? past_debris(timing_line, line, end)
                                   : line;
      is_apart = words.empty();
      if (kept_from == line && !words.empty()) {
        if (!text.empty()) text += '\n';
        text += words;
      }
      line = std::max(kept_from, line + 1);
    }
  }

  const std::vector<Text> lines_;
  const bool is_webvtt_, has_true_arrows_;
  bool has_numbers_ = false;  // whether cues are numbered, going by the first
  size_t cues_seen_ = 0;
  Recording recording_;
};

}  // namespace

void drop_copies(std::vector<Cue>& captions) {
  constexpr size_t most_at_once = 16;
  size_t kept = 0;
  for (Cue& cue : captions) {
    bool is_copy = false;
    for (size_t back = 1;
         back <= std::min(kept, most_at_once) && captions[kept - back].start == cue.start; ++back)
      is_copy |= cue.end > cue.start && captions[kept - back].end == cue.end &&
                 captions[kept - back].text == cue.text;
    if (is_copy) continue;
    if (&captions[kept] != &cue) captions[kept] = std::move(cue);
    ++kept;
  }
  captions.resize(kept);
}

Recording scan_captions(Text text) { return Scanner(text).read(); }

Markup::Kind markup_of(Text text) { return is_webvtt(text) ? Markup::webvtt : Markup::loose; }

bool is_captions(Text head) {
  const std::vector<Text> lines = split(head, '\n');
  return is_webvtt(head) || std::any_of(lines.begin(), lines.end(), [](Text line) {
           const std::optional<Timing> timing = as_timing(line);
           return timing && is_known(parse_clock(timing->start)) &&
                  is_known(parse_clock(timing->end));
         });
}

Recording read_captions(Text text, const Entities& entities) {
  Recording recording = scan_captions(text);
  put_in_time_order(recording, true);
  std::vector<Cue> captions = std::exchange(recording.cues, {});
  drop_copies(captions);
  const Markup markup{markup_of(text), entities};
  const AsShown as_shown = [&](Text line) { return plain_text(line, markup); };
  drop_highlight_steps(captions, as_shown);
  // Captions with word times are YouTube's, which always roll, however short the file is.
  drop_repeats(captions, as_shown, has_word_times(text));
  captions.erase(std::remove_if(captions.begin(), captions.end(),
                                [](const Cue& each) { return each.text.empty(); }),
                 captions.end());
  recording.cues.reserve(captions.size());
  for (Cue& caption : captions)
    add_caption(std::move(caption), &caption == &captions.back(), markup, recording.cues);
  return recording;
}

}  // namespace storyseg::reading
