#include "titles/casing.hpp"

#include <algorithm>
#include <vector>

namespace storyseg {
namespace {

// True for a consonant, a vowel and a consonant, which is more likely a name than an acronym.
bool is_pronounceable(Text word) {
  const auto is_vowel = [](char letter) { return contains("aeiou", Text(&letter, 1)); };
  return word.size() == 3 && !is_vowel(word[0]) && is_vowel(word[1]) && !is_vowel(word[2]);
}

// True if `before` ends in a word and an apostrophe, as it does before the s of a possessive.
bool follows_apostrophe(Text before) {
  if (!is_one_of(last_character(before), U"'’")) return false;
  return is_word_character(last_character(before.substr(0, previous_place(before, before.size()))));
}

bool is_ending_of_number(Text before, Text letters) {
  return is_digit(last_character(before)) && (letters == "ST" || letters == "ND" ||
                                              letters == "RD" || letters == "TH" || letters == "S");
}

}  // namespace

Casing::Spellings::Spellings(Text list) : lower_(std::count(list.begin(), list.end(), ',')) {
  for (Text usual : split(list, ',')) {
    if (lower_.add(to_lower(usual)) == usual_.size()) usual_.push_back(usual);
  }
}

Text Casing::Spellings::find(Text lower) const {
  const int32_t number = lower_.find(lower);
  return number == StringIndex::absent ? Text() : usual_[number];
}

Casing::Casing(Text words, Text pairs) : words_(words), pairs_(pairs) {}

std::string Casing::usual_spelling(Text word) const {
  if (const Text usual = words_.find(word); !usual.empty()) return std::string(usual);
  const bool is_acronym = count_characters(word) <= 3 && !is_pronounceable(word);
  return is_acronym ? to_upper(word) : with_first_upper(word);
}

std::string Casing::recased(Text text) const {
  std::string result;
  size_t copied = 0, last_word = result.npos;  // where the last word that was recased begins
  for (Text letters : runs_of(text, is_letter)) {
    if (!is_all_upper(letters)) continue;
    const Text before = text.substr(0, letters.data() - text.data());
    result += before.substr(copied);
    copied = before.size() + letters.size();
    if (follows_apostrophe(before) || is_ending_of_number(before, letters)) {
      result += letters.size() <= 2 ? to_lower(letters) : with_first_upper(to_lower(letters));
      continue;
    }
    const size_t place = result.size();
    result += usual_spelling(to_lower(letters));
    if (last_word != result.npos) {
      const Text pair = pairs_.find(to_lower(result.substr(last_word)));
      if (pair.size() == result.size() - last_word) result.replace(last_word, pair.size(), pair);
    }
    last_word = place;
  }
  return result.append(text.substr(copied));
}

bool is_amid_capitals(Text text, Span bytes) {
  constexpr size_t context = 40;  // characters on each side
  const size_t begin = bytes.begin - last_characters(text.substr(0, bytes.begin), context).size();
  const size_t end = bytes.end + first_characters(text.substr(bytes.end), context).size();
  const Text around = text.substr(begin, end - begin);
  return count_characters(around, is_upper) > count_characters(around, is_lower);
}

}  // namespace storyseg
