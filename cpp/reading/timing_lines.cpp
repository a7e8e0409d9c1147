#include "reading/timing_lines.hpp"

#include <algorithm>

#include "reading/cursor.hpp"

namespace storyseg::reading {
namespace {

bool is_figure(char32_t c) {
  return is_ascii_digit(c) || c == '?' || c == '*' || is_word_character(c);
}
bool is_in_stamp(char32_t c) {
  return c == ':' || c == '.' || c == ',' || c == ';' || c == '-' || is_figure(c);
}
bool is_dash(char32_t c) { return c == '-' || c == U'–' || c == U'—'; }

bool take_arrow(Cursor& c) {
  c.skip(is_space_or_tab);
  return c.take("→") ||
         (c.take_run(is_dash, 1, 3) && c.take_run(U" ", 0, 1) && (c.take(">") || c.take("&gt;")));
}

// SBV has no arrow, and some tools lose it. Then nothing but two full times may be on the line.
bool take_bare_separator(Cursor& c, Text start) {
  Cursor ending(last_characters(start, 7));
  if (!(ending.take(":") && ending.take_digits(2, 2) && ending.take_one(U".,") &&
        ending.take_digits(3, 3)))
    return false;
  if (!c.take_run(U" ,-", 1, 3)) return false;
  Cursor end = c;
  return end.take_digits() && end.take(":") && end.take_digits(2, 2) && end.take(":") &&
         end.take_digits(2, 2) && end.take_one(U".,") && end.take_digits() && end.skip(U" ") &&
         end.at_end();
}

std::optional<Timing> from_first_stamp(Text line, Cursor c) {
  const Cursor opening = c;
  c.take("-");
  if (!c.take_run(is_figure, 1, 9) || !c.take_one(U":.,")) return std::nullopt;
  for (int length = 0; length <= 24; ++length) {
    const Text start = c.since(opening);
    const bool may_end_here = !is_ascii_digit(first_character(c.rest()));
    if (may_end_here && (c.attempt(take_arrow) ||
                         c.attempt([&](Cursor& t) { return take_bare_separator(t, start); }))) {
      c.skip(is_space_or_tab);
      const Cursor end = c;
      c.skip([](char32_t each) { return !is_space(each); });
      return Timing{line, start, c.since(end), c.rest()};
    }
    if (!c.take_one(is_in_stamp)) break;
  }
  return std::nullopt;
}

// Rejects text that only has the shape of a timing line, such as "Home: -> away" or "2.50 -> 3.10
// today".
bool is_believable(const Timing& timing) {
  if (timing.start.size() < 6 && !is_blank(timing.rest) && !contains(timing.line, "-->"))
    return false;
  return is_digit(last_character(timing.start)) || is_digit(first_character(timing.end)) ||
         contains(timing.start, "??");
}

bool is_setting(Text word) {
  for (Text name : {"X1:", "X2:", "Y1:", "Y2:", "align:", "line:", "position:", "size:", "region:",
                    "vertical:"}) {
    if (starts_with(word, name) && word.size() > name.size()) return true;
  }
  return false;
}

}  // namespace

std::optional<Timing> as_timing(Text line) {
  Cursor c(line);
  c.skip(is_space_or_tab);
  // The cue's number may stand on the same line.
  c.attempt([](Cursor& t) { return t.take_digits(1, 9) && t.take_run(is_space_or_tab); });
  const std::optional<Timing> timing = from_first_stamp(line, c);
  return timing && is_believable(*timing) ? timing : std::nullopt;
}

std::string text_on(const Timing& timing, bool is_webvtt) {
  std::vector<Text> words = split_at_spaces(timing.rest);
  const auto has_setting_form = [](Text word) { return word.find_first_of(":=") != word.npos; };
  // Damaged files have speech here, which has more words than colons.
  if (is_webvtt &&
      2 * static_cast<size_t>(std::count_if(words.begin(), words.end(), has_setting_form)) >=
          words.size() &&
      std::none_of(words.begin(), words.end(),
                   [](Text word) { return word.back() == ':' && is_upper(first_character(word)); }))
    return "";
  words.erase(std::remove_if(words.begin(), words.end(), is_setting), words.end());
  return join(words, " ");
}

bool is_broken_timing(Text line) {
  Cursor c(line);
  if (c.take_digits(1, 2) && c.take(":") && c.take_digits() && c.skip(U"0123456789:.,; >-") &&
      c.at_end())
    return true;
  const size_t arrow = line.find("-->");
  return arrow != line.npos && count_characters(line.substr(0, arrow)) <= 40 &&
         count_characters(line.substr(arrow + 3)) <= 40;
}

}  // namespace storyseg::reading
