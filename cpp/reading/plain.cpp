#include "reading/plain.hpp"

#include <algorithm>

#include "reading/cursor.hpp"
#include "reading/times.hpp"
#include "text/word_scanner.hpp"

namespace storyseg::reading {
namespace {

constexpr size_t narrowest_wrap = 20, widest_wrap = 135;

bool is_full_width(char32_t c) {
  return is_unspaced(c) || (c >= 0x3000 && c <= 0x303f) || (c >= 0xff00 && c <= 0xffef);
}

// How long `before` would be with the first word of `line`.
size_t length_with_next_word(Text before, Text line) {
  return count_characters(before) + (is_full_width(first_character(line))
                                         ? 1
                                         : count_characters(line.substr(0, line.find(' '))));
}

// The width to which the text was hard-wrapped, or 0 if it was not.
size_t wrap_width(std::vector<Text> lines) {
  lines.erase(std::remove(lines.begin(), lines.end(), ""), lines.end());
  size_t width = 0, full = 0;
  for (Text line : lines) width = std::max(width, count_characters(line));
  if (lines.size() < 2 || width < narrowest_wrap || width > widest_wrap) return 0;
  for (size_t i = 1; i < lines.size(); ++i) {
    if (length_with_next_word(lines[i - 1], lines[i]) + 2 >= width) ++full;
  }
  return full >= 0.4 * (lines.size() - 1) ? width : 0;
}

// True if the line opens a speaker's turn: with ">>", or with up to four capitalised words and a
// colon.
bool opens_turn(Text line) {
  Cursor c(line);
  if (c.take(">>")) return true;
  for (int word = 0; word < 4; ++word) {
    if (!c.take_one([&](char32_t each) {
          return (each >= 'A' && each <= 'Z') || (word > 0 && is_digit(each));
        }))
      return false;
    c.skip([](char32_t each) { return is_word_character(each) || is_one_of(each, U".'’-"); });
    if (!c.take(" ")) break;
  }
  return c.take(":") && (c.at_end() || c.take_one(is_space));
}

// [00:12:34] is always a stamp. [12:34] is one if it falls between the stamps around it.
double take_inline_stamp(Cursor& c, double earliest, double latest) {
  const Cursor before = c;
  if (!(c.take("[") && c.take_digits(1, 3) && c.take(":") && c.take_run(U"0123456789:.,") &&
        c.take("]")))
    return no_time;
  const Text stamp = strip(c.since(before), U"[]");
  const double time = parse_clock(stamp);
  const bool is_full = stamp.size() >= 8 && stamp[2] == ':' && stamp[5] == ':';
  return is_full || (earliest <= time && !(time > latest)) ? time : no_time;
}

// Editors put a stamp into the running text every minute or so.
std::vector<Cue> split_at_stamps(std::vector<Cue> cues) {
  std::vector<double> next_starts(cues.size(), no_time);
  for (size_t at = cues.size(); at-- > 1;)
    next_starts[at - 1] = or_else(cues[at].start, next_starts[at]);
  std::vector<Cue> parts;
  parts.reserve(cues.size());
  double latest_start = no_time;
  for (Cue& cue : cues) {
    size_t begin = 0;
    latest_start = or_else(cue.start, latest_start);
    for (size_t at = 0; (at = cue.text.find('[', at)) != Text::npos; ++at) {
      const Cursor before(Text(cue.text).substr(at));
      Cursor c = before;
      const double time = take_inline_stamp(c, latest_start, next_starts[&cue - cues.data()]);
      if (!is_known(time)) continue;
      parts.push_back({cue.text.substr(begin, at - begin), cue.start, no_time, cue.speaker,
                       std::exchange(cue.mark, no_mark)});
      cue.start = latest_start = time;
      begin = at + c.since(before).size();
    }
    cue.text.erase(0, begin);
    parts.push_back(std::move(cue));
  }
  return parts;
}

// A heading above the first stamp takes no time; a last stamp with no text ends the text.
void close_ranges(std::vector<Cue>& cues) {
  const auto first =
      std::find_if(cues.begin(), cues.end(), [](const Cue& cue) { return is_known(cue.start); });
  if (first != cues.end() && count_words(cues[0].text) < 20) cues[0].start = first->start;
  if (cues.size() > 1 && is_blank(cues.back().text)) cues[cues.size() - 2].end = cues.back().start;
}

}  // namespace

std::vector<Cue> read_lines(const std::vector<Text>& lines, std::map<size_t, Cue> stamped) {
  const size_t width = wrap_width(lines);
  const auto are_filled = [](Text a, Text b) { return !a.empty() && !b.empty(); };
  const bool is_double_spaced =
      width && std::adjacent_find(lines.begin(), lines.end(), are_filled) == lines.end();
  std::vector<Cue> cues;
  Text before;
  bool awaits_text = false;  // the last stamp had a line to itself
  for (size_t number = 0; number < lines.size(); ++number) {
    const Text line = lines[number];
    if (line.empty()) {
      if (!is_double_spaced) before = line;
      continue;
    }
    const auto stamp = stamped.find(number);
    // A line ends early if the next word would have fitted on it, by a good margin.
    const bool may_run_on =
        !before.empty() &&
        (width ? length_with_next_word(before, line) >= 0.7 * width : !stamped.empty());
    if (stamp != stamped.end()) {
      Cue& cue = cues.emplace_back(std::move(stamp->second));
      awaits_text = is_blank(cue.text);
      if (!cue.speaker.empty()) cue.text.insert(0, cue.speaker + ": ");
    } else if (std::exchange(awaits_text, false) || (may_run_on && !opens_turn(line))) {
      const bool is_spaced =
          !is_full_width(last_character(before)) || !is_full_width(first_character(line));
      if (is_spaced) cues.back().text += ' ';
      cues.back().text += line;
    } else {
      const bool opens_paragraph =
          before.empty() || (!is_lower(first_character(line)) && contains(before, " "));
      cues.push_back(
          {std::string(line), no_time, no_time, "", opens_paragraph ? paragraph_mark : no_mark});
    }
    before = line;
  }
  cues = split_at_stamps(std::move(cues));
  close_ranges(cues);
  return cues;
}

}  // namespace storyseg::reading
