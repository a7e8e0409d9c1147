#include "linking/folding.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace storyseg {
namespace {

constexpr int32_t most_words_met = 500'000;
constexpr size_t longest_listed = 60;  // bytes

bool is_between(char32_t c, char32_t first, char32_t last) { return c >= first && c <= last; }

// True for scripts without spaces, where each character is searched as a word: Thai, kana, Han,
// Lao, Burmese and Khmer.
bool stands_alone(char32_t c) {
  return is_unspaced(c) || is_between(c, 0x0e80, 0x0eff) || is_between(c, 0x1000, 0x109f) ||
         is_between(c, 0x1780, 0x17ff) || is_between(c, 0xff66, 0xff9d) ||
         is_between(c, 0xf900, 0xfaff) || is_between(c, 0x20000, 0x323af);
}

// True for a character that belongs to the letter before it: a combining mark, a joiner, the soft
// hyphen, or a voicing mark of half-width kana.
bool clings(char32_t c) {
  return c >= 0x80 && (is_mark(c) || is_one_of(c, U"\u00ad\u200c\u200d\uff9e\uff9f"));
}

// True for a character that folding drops. Writers often omit accents and the vowel signs of Hebrew
// and Arabic. The vowel signs of India and South-East Asia change the word and are kept, except the
// nukta.
bool is_optional(char32_t c) {
  return (is_mark(c) && (c < 0x0900 || c == 0x093c || is_between(c, 0xfe00, 0xfe0f))) ||
         is_one_of(c, U"\u0621\u0640") || !(is_alphanumeric(c) || is_mark(c));
}

// How people type a letter that Unicode does not decompose, such as "ss" for ß. Empty for any
// other.
Text plainer(char32_t c) {
  constexpr std::pair<char32_t, Text> pairs[] = {
      {U'ß', "ss"},       {U'æ', "ae"},       {U'œ', "oe"},       {U'ø', "o"},
      {U'ł', "l"},        {U'đ', "d"},        {U'ð', "d"},        {U'þ', "th"},
      {U'ħ', "h"},        {U'ı', "i"},        {U'ς', "σ"},        {0x0671, "\u0627"},
      {0x0649, "\u064a"}, {0x06cc, "\u064a"}, {0x0629, "\u0647"}, {0x06a9, "\u0643"}};
  for (const auto& [letter, plain] : pairs) {
    if (c == letter) return plain;
  }
  return "";
}

std::string folded(Text word) {
  const bool is_plain = std::all_of(word.begin(), word.end(), is_ascii);
  const std::string lower = to_lower(is_plain ? word : to_nfkc(word));
  if (is_plain) return lower;
  std::string letters;
  for (size_t at = 0; at < lower.size();) {
    char32_t c = next_character(lower, at);
    const bool may_have_accents = c < 0x0900 || is_between(c, 0x1e00, 0x1fff);
    if (may_have_accents && c != U'й') c = base_of(c);
    if (is_between(c, 0x0660, 0x0669) || is_between(c, 0x06f0, 0x06f9)) c = '0' + c % 16;  // Arabic
    if (!plainer(c).empty()) {
      letters += plainer(c);
    } else if (!is_optional(c)) {
      append_character(letters, c);
    }
  }
  return letters;
}

// The text from one word to a later one.
Text stretch(const FoldedWord& first, const FoldedWord& last) {
  const char* end = last.spelling.data() + last.spelling.size();
  return {first.spelling.data(), static_cast<size_t>(end - first.spelling.data())};
}

bool has_hyphen_before(const FoldedWord* word) {
  const Text both = stretch(word[-1], *word);
  const Text between = both.substr(word[-1].spelling.size(),
                                   both.size() - word[-1].spelling.size() - word->spelling.size());
  return between == "-" || between == "‐" || between == "‑";
}

bool opens_at(const std::vector<FoldedWord>& words, size_t at, const std::vector<Text>& phrase) {
  for (Text wanted : phrase) {
    if (at == words.size()) return false;
    const Text own = words[at++].letters;
    const bool is_beginning = ends_with(wanted, "*");
    if (is_beginning ? !starts_with(own, wanted.substr(0, wanted.size() - 1)) : own != wanted)
      return false;
  }
  return !phrase.empty();
}

}  // namespace

std::vector<FoldedWord> folded_words(Text text) {
  std::vector<FoldedWord> words;
  for (size_t at = 0; at < text.size();) {
    const size_t begin = at;
    const char32_t first = next_character(text, at);
    if (!is_alphanumeric(first)) continue;
    const bool is_alone = stands_alone(first);
    for (size_t next = at; next < text.size(); at = next) {
      const char32_t c = next_character(text, next);
      if (!clings(c) && (is_alone || !is_alphanumeric(c) || (c >= 0x80 && stands_alone(c)))) break;
    }
    const Text spelling = text.substr(begin, at - begin);
    if (std::string letters = folded(spelling); !letters.empty())
      words.push_back({std::move(letters), spelling});
  }
  return words;
}

std::string joined(const std::vector<FoldedWord>& words) {
  std::string text;
  for (const FoldedWord& word : words) text.append(text.empty() ? "" : " ").append(word.letters);
  return text;
}

std::vector<Text> recurring_words(const std::vector<FoldedWord>& words) {
  const size_t least = std::max<size_t>(3, (words.size() + 199) / 200);
  StringIndex distinct(words.size());
  std::vector<size_t> uses(words.size());
  std::vector<Text> found;
  for (const FoldedWord& word : words) {
    if (++uses[distinct.add(word.letters)] == least) found.push_back(word.letters);
  }
  return found;
}

std::vector<WordLister::Entry> WordLister::new_among(const std::vector<FoldedWord>& words) {
  if (met_.size() > most_words_met) met_ = {};
  const auto is_new = [&](Text key) {
    const int32_t before = met_.size();
    return key.size() <= longest_listed && met_.add(key) == before;
  };
  std::vector<Entry> entries;
  for (size_t at = 0; at < words.size(); ++at) {
    const FoldedWord& word = words[at];
    if (is_new(word.letters)) entries.push_back({word.letters, "", std::string(word.spelling)});
    if (at == 0 || !has_hyphen_before(&word)) continue;
    const FoldedWord& before = words[at - 1];
    if (const std::string parts = before.letters + " " + word.letters; is_new(parts))
      entries.push_back({before.letters + word.letters, parts, std::string(stretch(before, word))});
  }
  return entries;
}

std::string snippet(Text text, const std::vector<std::string>& phrases) {
  const std::vector<FoldedWord> words = folded_words(text);
  if (words.empty()) return "";
  const size_t length = stands_alone(first_character(words[words.size() / 2].spelling)) ? 60 : 28;
  std::vector<std::pair<size_t, size_t>> matches;  // a word, and the phrase that opens there
  for (size_t number = 0; number < phrases.size(); ++number) {
    const std::vector<Text> phrase = split_at_spaces(phrases[number]);
    for (size_t at = 0; at < words.size(); ++at) {
      if (opens_at(words, at, phrase)) matches.emplace_back(at, number);
    }
  }
  std::sort(matches.begin(), matches.end());
  size_t best = 0, most = 0;
  for (auto match = matches.begin(); match != matches.end(); ++match) {
    std::set<size_t> near;
    for (auto next = match; next != matches.end() && next->first < match->first + length * 2 / 3;
         ++next)
      near.insert(next->second);
    if (near.size() > most) {
      best = match->first;
      most = near.size();
    }
  }
  const size_t end = std::min(std::max(best, length / 4) - length / 4 + length, words.size());
  const size_t first = std::max(end, length) - length;
  const size_t begin = first == 0 ? 0 : words[first].spelling.data() - text.data();
  if (end == words.size()) return (first ? "…" : "") + std::string(text.substr(begin));
  const size_t size =
      stretch(words[0], words[end - 1]).size() + (words[0].spelling.data() - text.data());
  return (first ? "…" : "") + std::string(text.substr(begin, size - begin)) + "…";
}

}  // namespace storyseg
