#include "text/noise.hpp"

#include <algorithm>
#include <string>

namespace storyseg {
namespace {

// Round brackets hold speech too, so there only the usual names of sounds count.
bool names_a_sound(Text inside) {
  static const std::vector<Text> sounds = split(
      "applau|laugh|music|cheer|inaudible|indistinct|unintelligible|crosstalk|silence|singing|"
      "playing|chuckl|sigh|cough|noise|speaking|video clip|videotape|commercial break|voice-over|"
      "musik|musique|música|beifall|aplaus|risas|rires",
      '|');
  const std::string lower = to_lower(inside);
  const size_t latest = first_characters(lower, 40).size();
  return std::any_of(sounds.begin(), sounds.end(),
                     [&](Text sound) { return lower.find(sound) <= latest; });
}

struct Brackets {
  Text pair;
  size_t longest;  // characters between them
  bool (*holds_a_label)(Text inside);
};

constexpr Brackets label_brackets[] = {
    {"[]", 60, [](Text) { return true; }},
    {"{}", 20, [](Text inside) { return consists_of(inside, is_word_character); }},
    {"()", 60, names_a_sound},
};

// The bytes of the label that opens `text`, or 0.
size_t label_length(Text text, const Brackets& brackets) {
  const Text reach = first_characters(text.substr(1), brackets.longest + 1);
  const size_t end = reach.find_first_of(brackets.pair);
  const bool is_closed = end != reach.npos && end > 0 && reach[end] == brackets.pair[1];
  return is_closed && brackets.holds_a_label(reach.substr(0, end)) ? end + 2 : 0;
}

// Such as "(door slams)" or "*music*".
bool is_wholly_a_label(Text cue) {
  if (cue.size() < 3 || (cue.back() != ')' && cue.back() != '*')) return false;
  const Text inside = cue.substr(1, cue.size() - 2);
  const bool is_round = cue.back() == ')';
  return cue.front() == (is_round ? '(' : '*') && count_characters(inside) <= 40 &&
         inside.find_first_of(is_round ? "().!?" : "*") == inside.npos;
}

// The bytes of the "NAME:" or "- NAME:" that opens a cue, or 0.
size_t speaker_label_length(Text cue, Text speaker) {
  for (size_t skipped = 0; skipped <= 2 && !speaker.empty(); ++skipped) {
    const size_t begin = first_characters(cue, skipped).size(), end = begin + speaker.size();
    if (starts_with(cue.substr(begin), speaker) && starts_with(cue.substr(end), ":"))
      return end + 1;
  }
  return 0;
}

}  // namespace

std::vector<uint8_t> looped_words(const std::vector<int32_t>& forms) {
  constexpr int64_t longest_phrase = 40, shortest_loop = 10;
  const auto size = static_cast<int64_t>(forms.size());
  std::vector<uint8_t> looped(size);
  for (int64_t period = 1; period <= longest_phrase; ++period) {
    const auto repeats = [&](int64_t at) { return forms[at] == forms[at - period]; };
    const int64_t needed = std::max(2 * period, shortest_loop - period);
    // A run of that many repeats cannot fall between two of these probes.
    for (int64_t probe = period; probe < size; probe += needed) {
      if (!repeats(probe)) continue;
      int64_t first = probe;
      while (first > period && repeats(first - 1)) --first;
      while (probe < size && repeats(probe)) ++probe;
      if (probe - first >= needed)
        std::fill(looped.begin() + first - period, looped.begin() + probe, 1);
    }
  }
  return looped;
}

void mark_labels(const Cues& cues, const std::vector<Word>& words, std::vector<uint8_t>& noise) {
  const auto mark = [&](size_t begin, size_t length) {
    if (length == 0) return;
    auto word = std::partition_point(words.begin(), words.end(),
                                     [&](const Word& each) { return each.bytes.begin < begin; });
    for (; word != words.end() && word->bytes.begin < begin + length; ++word)
      noise[word - words.begin()] = 1;
  };
  const Text text = cues.text;
  for (const Brackets& brackets : label_brackets) {
    for (size_t at = 0; (at = text.find(brackets.pair[0], at)) != text.npos; ++at)
      mark(at, label_length(text.substr(at), brackets));
  }
  for (int64_t cue = 0; cue < cues.size(); ++cue) {
    const Text said = cues.text_of(cue);
    if (const size_t name = speaker_label_length(said, cues.speaker_of(cue))) {
      mark(cues.offsets[cue], name);
    } else if (is_wholly_a_label(said)) {
      mark(cues.offsets[cue], said.size());
    }
  }
}

}  // namespace storyseg
