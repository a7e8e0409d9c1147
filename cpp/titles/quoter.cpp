#include "titles/quoter.hpp"

namespace storyseg {
namespace {

bool is_outer_but_stop(char32_t c) {
  return !is_alphanumeric(c) &&
         is_one_of(c, U",;:!?…'\"‘’“”„«»¿¡()[]{}<>*_~=/\\|-–—♪ ，。、；：！？（）《》「」『』【】");
}
bool is_outer(char32_t c) { return c == '.' || is_outer_but_stop(c); }

// The text without the punctuation around it. The last stop of "U.S." stays.
Text trimmed(Text text) {
  text = strip_right(strip_left(text, is_outer), is_outer_but_stop);
  const Text ending = last_characters(text, 3);
  if (!(count_characters(ending) == 3 && ending.front() == '.' && ending.back() == '.'))
    text = strip_right(text, is_outer);
  return text;
}

Text without_possessive(Text text) {
  for (Text possessive : {"'s", "’s", "'S", "’S"}) {
    if (ends_with(text, possessive)) return text.substr(0, text.size() - possessive.size());
  }
  return text;
}

// True if each word has exactly one capital, at its start.
bool is_title_case(Text text) {
  bool follows_letter = false;
  for (size_t at = 0; at < text.size();) {
    const char32_t c = next_character(text, at);
    if (follows_letter ? is_upper(c) : is_lower(c)) return false;
    follows_letter = is_upper(c) || is_lower(c);
  }
  return count_characters(text, is_upper) > 0;
}

bool is_shouted(Text text, const Words& words, Span bytes) {
  return count_characters(text, is_upper) > 1 && !is_title_case(text) &&
         is_amid_capitals(words.cues->text, bytes);
}

// Removes each bracket or quotation mark whose partner was cut off.
std::string without_lone_marks(std::string text) {
  constexpr Text pairs[][2] = {{"\"", "\""}, {"(", ")"},   {"[", "]"},   {"“", "”"},
                               {"«", "»"},   {"《", "》"}, {"（", "）"}, {"「", "」"}};
  for (const auto& [opening, closing] : pairs) {
    const size_t first = text.find(opening), last = text.rfind(closing);
    if (first != text.npos && last != text.npos && first < last) continue;
    for (Text mark : {opening, closing}) {
      for (size_t at; (at = text.find(mark)) != text.npos;) text.erase(at, mark.size());
    }
  }
  return text;
}

Text first_word(Text text) { return text.substr(0, text.find(' ')); }

}  // namespace

std::string quote(const Words& words, const Token& token, const Casing& casing) {
  const std::string text(
      without_possessive(trimmed(first_characters(words.slice(token.bytes), 200))));
  if (token.is_unspaced || is_lower(first_character(text))) return text;
  if (is_shouted(text, words, token.bytes)) return casing.recased(text);
  const Text rest = Text(text).substr(first_characters(text, 1).size());
  const bool only_opens_sentence =
      !token.is_name && is_all_lower(rest) && casing.is_usually_lower(to_lower(text));
  return only_opens_sentence ? to_lower(text) : text;
}

std::string quote(const Words& words, const Piece* first, const Piece* last, const Casing& casing) {
  std::string text;
  for (const Piece* piece = first; piece <= last; ++piece) {
    if (piece > first && piece[-1].bytes.end < piece->bytes.begin) text += ' ';
    text.append(words.slice(piece->bytes));
  }
  text = without_lone_marks(std::string(trimmed(text)));
  return is_shouted(text, words, {first->bytes.begin, last->bytes.end}) ? casing.recased(text)
                                                                        : text;
}

std::string quote_opening(const Words& words, int64_t first, int64_t end, const Casing& casing) {
  std::vector<Text> spoken;
  for (int64_t word = first; word < end && spoken.size() < 4; ++word) {
    if (!words.noise[word] && !words.spellings[word].has(trait::obscene))
      spoken.push_back(first_characters(words.text_of(word), 30));
  }
  const std::string text(trimmed(join(spoken, " ")));
  return is_all_upper(text) ? casing.recased(text) : text;
}

std::string capitalised(Text title) {
  return is_all_lower(first_word(title)) ? with_first_upper(title) : std::string(title);
}

}  // namespace storyseg
