#include "text/unicode.hpp"

#include <cstdlib>
#include <memory>
#include <new>

#include "utf8proc.h"

namespace storyseg {
namespace {

bool is_in(char32_t c, char32_t first, char32_t last) { return c >= first && c <= last; }

// The bulk of Chinese and Japanese: letters without case, which need no look in the tables.
bool is_han(char32_t c) { return is_in(c, 0x4e00, 0x9fff); }

bool has_category(char32_t c, utf8proc_category_t first, utf8proc_category_t last) {
  return is_in(is_han(c) ? UTF8PROC_CATEGORY_LO : utf8proc_category(c), first, last);
}

bool is_cased(char32_t c) { return is_upper(c) || is_lower(c); }

}  // namespace

Text first_characters(Text text, size_t count) {
  size_t at = 0;
  for (; count > 0 && at < text.size(); --count) next_character(text, at);
  return text.substr(0, at);
}

Text last_characters(Text text, size_t count) {
  size_t at = text.size();
  for (; count > 0 && at > 0; --count) at = previous_place(text, at);
  return text.substr(at);
}

void append_character(std::string& text, char32_t character) {
  if (character < 0x80) return text.push_back(static_cast<char>(character));
  utf8proc_uint8_t bytes[4];
  text.append(reinterpret_cast<const char*>(bytes), utf8proc_encode_char(character, bytes));
}

bool is_letter(char32_t c) {
  return c < 0x80 ? is_in(c | 0x20, 'a', 'z')
                  : has_category(c, UTF8PROC_CATEGORY_LU, UTF8PROC_CATEGORY_LO);
}

bool is_digit(char32_t c) {
  return c < 0x80 ? is_in(c, '0', '9')
                  : has_category(c, UTF8PROC_CATEGORY_ND, UTF8PROC_CATEGORY_ND);
}

bool is_alphanumeric(char32_t c) {
  return is_letter(c) ||
         (c < 0x80 ? is_digit(c) : has_category(c, UTF8PROC_CATEGORY_ND, UTF8PROC_CATEGORY_NO));
}

bool is_upper(char32_t c) {
  return c < 0x80 ? is_in(c, 'A', 'Z')
                  : has_category(c, UTF8PROC_CATEGORY_LU, UTF8PROC_CATEGORY_LU);
}

bool is_lower(char32_t c) {
  return c < 0x80 ? is_in(c, 'a', 'z')
                  : has_category(c, UTF8PROC_CATEGORY_LL, UTF8PROC_CATEGORY_LL);
}

bool is_all_upper(Text text) {
  return !count_characters(text, is_lower) && count_characters(text, is_upper);
}

bool is_all_lower(Text text) {
  return !count_characters(text, is_upper) && count_characters(text, is_lower);
}

// In ASCII, setting bit 5 makes a capital small. That needs no branch, and this runs on every
// letter.
char32_t to_lower(char32_t c) {
  return c < 0x80 ? c | is_upper(c) << 5 : utf8proc_tolower(static_cast<int32_t>(c));
}

std::string to_lower(Text text) {
  std::string lower;
  char32_t before = 0;
  for (size_t at = 0; at < text.size();) {
    const size_t place = at;
    const char32_t c = next_character(text, at);
    if (c < 0x80) {
      lower += static_cast<char>(c | is_upper(c) << 5);
    } else if (is_han(c)) {
      lower += text.substr(place, at - place);
    } else if (c == U'İ') {  // utf8proc maps one to one; Unicode's SpecialCasing adds two rules
      lower += "i\u0307";
    } else if (c == U'Σ' && is_cased(before) && !is_cased(first_character(text.substr(at)))) {
      lower += "ς";
    } else {
      append_character(lower, utf8proc_tolower(c));
    }
    if (c < 0x300 || !has_category(c, UTF8PROC_CATEGORY_MN, UTF8PROC_CATEGORY_MN))
      before = c;  // an accent is passed over
  }
  return lower;
}

std::string to_upper(Text text) {
  std::string upper;
  for (size_t at = 0; at < text.size();)
    append_character(upper, utf8proc_toupper(next_character(text, at)));
  return upper;
}

std::string with_first_upper(Text text) {
  const Text first = first_characters(text, 1);
  return to_upper(first).append(text.substr(first.size()));
}

bool is_mark(char32_t c) { return has_category(c, UTF8PROC_CATEGORY_MN, UTF8PROC_CATEGORY_ME); }

char32_t base_of(char32_t c) {
  utf8proc_int32_t parts[8];
  const auto count = utf8proc_decompose_char(c, parts, 8, UTF8PROC_DECOMPOSE, nullptr);
  return count > 0 && count <= 8 ? parts[0] : c;
}

std::string to_nfkc(Text text) {
  if (std::all_of(text.begin(), text.end(), is_ascii)) return std::string(text);
  utf8proc_uint8_t* bytes = nullptr;
  const auto options =
      static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_COMPAT);
  const auto size = utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                 text.size(), &bytes, options);
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(bytes, std::free);
  if (size < 0) throw std::bad_alloc();
  return {reinterpret_cast<const char*>(bytes), static_cast<size_t>(size)};
}

std::vector<Text> split(Text text, char separator) {
  std::vector<Text> parts;
  for (size_t end; (end = text.find(separator)) != text.npos; text.remove_prefix(end + 1))
    parts.push_back(text.substr(0, end));
  parts.push_back(text);
  return parts;
}

std::vector<Text> split_at_spaces(Text text) {
  return runs_of(text, [](char32_t c) { return !is_space(c); });
}

std::string join(const std::vector<Text>& parts, Text separator) {
  std::string joined;
  for (size_t i = 0; i < parts.size(); ++i) joined.append(i ? separator : "").append(parts[i]);
  return joined;
}

std::string with_single_spaces(Text text) { return join(split_at_spaces(text), " "); }

}  // namespace storyseg
