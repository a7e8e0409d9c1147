#include "reading/markup.hpp"

#include <algorithm>

#include "reading/cursor.hpp"
#include "reading/times.hpp"

namespace storyseg::reading {
namespace {

// It runs on every byte, so it uses | for ||: without branches, compilers can vectorise it.
bool opens_markup(char byte) {
  return (byte == '<') | (byte == '{') | (byte == '&') | (byte == '\\');
}
bool is_not_angle(char32_t c) { return c != '<' && c != '>'; }
bool is_in_class(char32_t c) { return is_not_angle(c) && !is_space(c); }

// Takes the time stamp of a word, such as <00:01.500>.
bool take_word_time(Cursor& c, size_t least_decimals = 3, size_t most_decimals = 3) {
  return c.take("<") && c.take_digits() && c.skip(U"0123456789:") && c.take(".") &&
         c.take_digits(least_decimals, most_decimals) && c.take(">");
}

// Skips ruby text, which gives the pronunciation of the characters before it and is not more
// speech.
void skip_reading(Cursor& c, Text name) {
  const Text rest = c.rest();
  size_t end = 0;
  while (end < rest.size() && rest[end] != '\n' && !starts_with(rest.substr(end), "</ruby") &&
         !(starts_with(rest.substr(end), "</") && starts_with(rest.substr(end + 2), name)))
    ++end;
  c.take(rest.substr(0, end));
}

// Takes a tag and returns its name, or "" if there is none. Outside WebVTT only known tags count,
// so "if x <y or z> w" is text.
std::string take_tag(Cursor& cursor, Markup::Kind kind) {
  Cursor c = cursor;
  if (!c.take("<")) return "";
  const bool is_closing = c.take("/");
  const Cursor before = c;
  c.skip(is_letter);
  const std::string name = to_lower(c.since(before)), listed = " " + name + " ";
  if (kind == Markup::webvtt && !name.empty() && is_ascii(name[0])) {
    c.skip(is_not_angle);
  } else if (contains(" b i u s c em strong ruby rt rp ", listed)) {
    if (c.take(".")) c.skip(is_in_class);
  } else if (contains(" v lang font span p br ", listed)) {
    if (c.take_one(U"./") || c.take_one(is_space)) c.skip(is_not_angle);
  } else {
    return "";
  }
  if (!c.take(">")) return "";
  if (!is_closing && (name == "rt" || name == "rp")) skip_reading(c, name);
  cursor = c;
  return name;
}

// Takes a SubStation code such as {\an8} or {i}. Converters leave the first kind in WebVTT too.
bool take_braces(Cursor& c, Markup::Kind kind) {
  if (kind == Markup::webvtt) return c.take("{\\an") && c.take_digits(1, 1) && c.take("}");
  if (!c.take("{")) return false;
  if (c.take("\\"))
    return c.skip([](char32_t each) { return each != '{' && each != '}'; }) && c.take("}");
  c.take("/");
  return c.take_one(U"biuBIU") && c.take("}");
}

// \N and \h are a line break and a hard space, as ffmpeg leaves them, unless they are in a path.
bool take_escaped_space(Cursor& c, Text before, Markup::Kind kind) {
  const Text ending = before.substr(before.size() - std::min<size_t>(before.size(), 80));
  const Text word = ending.substr(ending.find_last_of(" \n") + 1);
  const bool is_in_path = contains(word, "\\") || (word.size() == 2 && word[1] == ':');
  const bool may_be_code = kind == Markup::loose && !is_in_path;
  if (may_be_code && c.take("\\N")) return true;
  int count = 0;
  while (c.take("\\h")) ++count;
  return count > 1 || (count == 1 && may_be_code && !is_word_character(last_character(before)));
}

bool take_entity(Cursor& c) {
  return c.take("&") && c.take_run(U"#", 0, 1) && c.take_run(is_word_character, 1, 10) &&
         c.take(";");
}

// Takes a tag or any other formatting code. One that stands for a space adds a space to `plain`.
bool take_code(Cursor& c, Markup::Kind kind, std::string& plain) {
  const std::string tag = take_tag(c, kind);
  const auto take_space = [&](Cursor& t) { return take_escaped_space(t, plain, kind); };
  const bool is_blank =
      tag.empty() ? starts_with(c.rest(), "\\") && c.attempt(take_space) : tag == "br";
  if (is_blank) plain += ' ';
  return is_blank || !tag.empty() || c.attempt([&](Cursor& t) { return take_braces(t, kind); }) ||
         c.attempt([](Cursor& t) { return take_word_time(t, 1, Cursor::any_number); });
}

// A voice tag or a word's time stamp, either of which opens a new cue inside a caption.
struct Break {
  size_t begin, end;
  bool is_voice;
  Text value;  // the speaker or the time
};

Break next_break(Text text, size_t from) {
  for (size_t at = from; (at = text.find('<', at)) != text.npos; ++at) {
    const Cursor before(text.substr(at));
    Cursor c = before;
    if (take_word_time(c))
      return {at, at + c.since(before).size(), false, strip(c.since(before), U"<>")};
    c = before;
    if (!c.take("<v") || (c.take(".") && !c.skip(is_in_class)) || !c.take_one(is_space_or_tab))
      continue;
    const Cursor name = c;
    c.skip(is_not_angle);
    if (starts_with(c.rest(), ">"))
      return {at, at + c.since(before).size() + 1, true, c.since(name)};
  }
  return {text.size(), text.size(), false, ""};
}

std::vector<Cue> voices_and_words(const Cue& caption, const Markup& markup) {
  const Text body = caption.text;
  std::vector<Cue> cues;
  double start = caption.start;
  std::string speaker;
  bool follows_time = false;
  for (size_t at = 0; at < body.size();) {
    const Break next = next_break(body, at);
    const std::string text = without_markup(body.substr(at, next.begin - at), markup);
    const bool is_inside_word = follows_time && !cues.empty() && cues.back().text.size() < 600 &&
                                !is_space(last_character(cues.back().text)) &&
                                !is_space(first_character(text));
    if (is_inside_word) {
      cues.back().text += text;
    } else if (!is_blank(text) || (!cues.empty() && !text.empty())) {
      cues.push_back({text, std::exchange(start, no_time), no_time, speaker});
    }
    follows_time = !next.is_voice && !next.value.empty();
    if (follows_time) start = parse_clock(next.value);
    if (next.is_voice) speaker = strip(without_markup(next.value, markup));
    at = next.end;
  }
  return cues;
}

// A timed word has only a start. It is given the length that slow speech would take, so that pauses
// show as gaps.
double likely_end(const Cue& word) {
  return count_characters(strip(word.text), is_space)
             ? no_time
             : word.start + 0.2 + 0.08 * count_characters(word.text);
}

}  // namespace

bool has_markup(Text text) { return std::count_if(text.begin(), text.end(), opens_markup) > 0; }

bool has_word_times(Text text) {
  for (size_t at = 0; (at = text.find('<', at)) != text.npos; ++at) {
    if (Cursor cursor(text.substr(at)); take_word_time(cursor)) return true;
  }
  return false;
}

std::string without_markup(Text text, const Markup& markup) {
  std::string plain;
  while (!text.empty()) {
    const size_t ordinary = std::find_if(text.begin(), text.end(), opens_markup) - text.begin();
    plain += text.substr(0, ordinary);
    const Cursor before(text.substr(ordinary));
    Cursor c = before;
    if (c.attempt(take_entity)) {
      const auto found = markup.entities.find(c.since(before));
      plain += found == markup.entities.end() ? c.since(before) : Text(found->second);
    } else if (markup.kind == Markup::entities_alone || !take_code(c, markup.kind, plain)) {
      c.take_one(U"<{&\\");
      plain += c.since(before);
    }
    text = c.rest();
  }
  return plain;
}

std::string plain_text(Text text, const Markup& markup) {
  return has_markup(text) ? with_single_spaces(without_markup(text, markup)) : std::string(text);
}

void add_caption(Cue caption, bool is_last, const Markup& markup, std::vector<Cue>& cues) {
  if (!has_markup(caption.text)) return cues.push_back(std::move(caption));
  std::vector<Cue> parts = voices_and_words(caption, markup);
  if (parts.empty()) return cues.push_back({"", caption.start, caption.end});
  if (has_word_times(caption.text)) {
    for (Cue& word : parts) word.end = likely_end(word);
  }
  if (is_last || !is_known(parts.back().end)) parts.back().end = caption.end;
  std::move(parts.begin(), parts.end(), std::back_inserter(cues));
}

}  // namespace storyseg::reading
