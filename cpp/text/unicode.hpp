// Characters and their classes. All text in the core is valid UTF-8, which the bindings see to.
// The classes are those of Python's str.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <vector>

namespace storyseg {

using Text = std::string_view;
using CharacterSet = std::u32string_view;

inline bool is_ascii(char byte) { return static_cast<unsigned char>(byte) < 0x80; }
inline bool is_continuation(char byte) { return (byte & 0xc0) == 0x80; }

// Decodes the character at byte `at`, and moves `at` past it.
inline char32_t next_character(Text text, size_t& at) {
  const auto lead = static_cast<unsigned char>(text[at++]);
  if (lead < 0x80) return lead;
  const int following = lead < 0xe0 ? 1 : lead < 0xf0 ? 2 : 3;
  char32_t character = lead & (0x3f >> following);
  for (int i = 0; i < following; ++i) character = character << 6 | (text[at++] & 0x3f);
  return character;
}

// Where the character before `at` begins.
inline size_t previous_place(Text text, size_t at) {
  while (is_continuation(text[--at])) {
  }
  return at;
}

// first_character and last_character give 0 for an empty text.
inline char32_t first_character(Text text) {
  size_t at = 0;
  return text.empty() ? 0 : next_character(text, at);
}
inline char32_t last_character(Text text) {
  return text.empty() ? 0 : first_character(text.substr(previous_place(text, text.size())));
}

template <class Predicate>
size_t count_characters(Text text, const Predicate& holds) {
  size_t count = 0;
  for (size_t at = 0; at < text.size();) count += holds(next_character(text, at));
  return count;
}
inline size_t count_characters(Text text) {
  constexpr uint64_t each_byte = 0x0101010101010101;
  size_t continuations = 0, at = 0;
  for (uint64_t bytes; at + 8 <= text.size(); at += 8) {
    std::memcpy(&bytes, text.data() + at, 8);
    continuations += (bytes >> 7 & ~bytes >> 6 & each_byte) * each_byte >> 56;  // those of 10xxxxxx
  }
  return text.size() - continuations -
         std::count_if(text.begin() + at, text.end(), is_continuation);
}

// The first or the last `count` characters, or all that there are.
Text first_characters(Text text, size_t count);
Text last_characters(Text text, size_t count);
void append_character(std::string& text, char32_t character);

inline bool is_space(char32_t c) {
  if (c < 0x85) return (c >= 0x1c && c <= 0x20) || (c >= 0x09 && c <= 0x0d);
  return c == 0x85 || c == 0xa0 || c == 0x1680 || (c >= 0x2000 && c <= 0x200a) || c == 0x2028 ||
         c == 0x2029 || c == 0x202f || c == 0x205f || c == 0x3000;
}

// Thai, kana and Han, which are written without spaces. Each takes three bytes.
inline bool is_unspaced(char32_t c) {
  return c >= 0x0e00 &&
         (c <= 0x0e7f || (c >= 0x3040 && c <= 0x30ff) || (c >= 0x3400 && c <= 0x9fff));
}
constexpr size_t unspaced_bytes = 3;

bool is_letter(char32_t character);
bool is_digit(char32_t character);
bool is_alphanumeric(char32_t character);
inline bool is_word_character(char32_t c) { return c == '_' || is_alphanumeric(c); }  // as \w
bool is_mark(char32_t character);  // one that combines with a letter
bool is_upper(char32_t character);
bool is_lower(char32_t character);
inline bool is_one_of(char32_t c, CharacterSet set) { return set.find(c) != set.npos; }

// As Python's str.isupper and str.islower: there is a cased letter, and all of them have this case.
bool is_all_upper(Text text);
bool is_all_lower(Text text);

char32_t to_lower(char32_t character);
std::string to_lower(Text text);
std::string to_upper(Text text);
std::string with_first_upper(Text text);
std::string to_nfkc(Text text);
// The character without its accents: the first part of its Unicode decomposition.
char32_t base_of(char32_t character);

inline bool starts_with(Text text, Text start) { return text.substr(0, start.size()) == start; }
inline bool ends_with(Text text, Text end) {
  return text.size() >= end.size() && text.substr(text.size() - end.size()) == end;
}
inline bool contains(Text text, Text part) { return text.find(part) != text.npos; }

// This lets the functions below take either a set of characters or a predicate.
inline bool matches(char32_t c, CharacterSet set) { return is_one_of(c, set); }
template <class Predicate>
auto matches(char32_t c, const Predicate& holds) -> decltype(holds(c)) {
  return holds(c);
}

template <class Unwanted>
Text strip_left(Text text, const Unwanted& unwanted) {
  for (size_t at = 0; at < text.size();) {
    const size_t place = at;
    if (!matches(next_character(text, at), unwanted)) return text.substr(place);
  }
  return text.substr(text.size());
}

template <class Unwanted>
Text strip_right(Text text, const Unwanted& unwanted) {
  while (!text.empty() && matches(last_character(text), unwanted))
    text = text.substr(0, previous_place(text, text.size()));
  return text;
}

template <class Unwanted>
Text strip(Text text, const Unwanted& unwanted) {
  return strip_right(strip_left(text, unwanted), unwanted);
}
inline Text strip(Text text) { return strip(text, is_space); }
inline bool is_blank(Text text) { return strip_left(text, is_space).empty(); }

// True if the text is not empty, and has only `wanted` characters.
template <class Wanted>
bool consists_of(Text text, const Wanted& wanted) {
  return !text.empty() && strip_left(text, wanted).empty();
}

// The runs of characters for which `belongs` holds.
template <class Predicate>
std::vector<Text> runs_of(Text text, const Predicate& belongs) {
  std::vector<Text> runs;
  const auto parts = [&](char32_t c) { return !belongs(c); };
  while (!(text = strip_left(text, parts)).empty()) {
    const Text rest = strip_left(text, belongs);
    runs.push_back(text.substr(0, text.size() - rest.size()));
    text = rest;
  }
  return runs;
}

std::vector<Text> split(Text text, char separator);
std::vector<Text> split_at_spaces(Text text);
std::string join(const std::vector<Text>& parts, Text separator);
// The text with each run of white space made one space, and none at either end.
std::string with_single_spaces(Text text);

}  // namespace storyseg
