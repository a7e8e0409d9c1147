#include "titles/passages.hpp"

#include <algorithm>
#include <array>

namespace storyseg {
namespace {

constexpr int64_t longest_sentence = 60;  // words; text without stops is taken in such stretches
constexpr int64_t reach = 14;             // words on either side of a sentence's best terms
constexpr int64_t run_of_terms = 4;

struct Sentence {
  int64_t first, end, centre;  // words
  int64_t first_token;
  float worth;  // of its best run of terms
};

class Chooser {
 public:
  Chooser(const Blocks& blocks, const Terms& terms, const StoryTerms& story)
      : blocks_(blocks), words_(*blocks.words), terms_(terms), story_(story) {}

  std::vector<Sentence> sentences(int64_t first_block, int64_t end_block) const {
    std::vector<Sentence> found;
    found.reserve(2 * (end_block - first_block));
    int64_t token = terms_.token_offsets[first_block];
    for (int64_t block = first_block; block < end_block; ++block) {
      const int64_t end = blocks_.word_offsets[block + 1];
      for (int64_t word = blocks_.word_offsets[block]; word < end;) {
        Sentence sentence{word, word, word, token, 0};
        const int64_t limit = std::min(end, word + longest_sentence);
        while (word < limit && !words_.spellings[word++].has(trait::ends_sentence)) {
        }
        sentence.end = word;
        token = rate(sentence, terms_.token_offsets[block + 1]);
        if (sentence.worth > 0) found.push_back(sentence);
      }
    }
    return found;
  }

  void add(const Sentence& sentence, Passages& passages) const {
    const int64_t first = std::max(sentence.first, sentence.centre - reach),
                  end = std::min(sentence.end, sentence.centre + reach);
    Passage passage{static_cast<int32_t>(passages.pieces.size()), 0, first > sentence.first,
                    end < sentence.end, 0};
    for (int64_t word = sentence.first; word < sentence.end; ++word)
      passage.qualifiers += qualifiers_in(word);
    int64_t token = sentence.first_token;
    while (is_from_before(token, first)) ++token;
    const int64_t first_token = token;
    for (int64_t word = first; word < end; ++word) {
      const size_t begin = passages.pieces.size();
      if (!is_dropped(word, end)) add_pieces(word, passages.pieces);
      for (size_t at = begin; is_from_before(token, word + 1); ++token, ++at) {
        if (begin == passages.pieces.size()) continue;
        Piece& piece = passages.pieces[std::min(at, passages.pieces.size() - 1)];
        const auto* own = &terms_.tokens[token];
        piece.is_term = true;
        piece.is_repeated = std::find(own - (token - first_token), own, *own) != own;
        piece.chance += story_.chance_of(token);
      }
    }
    passage.end = static_cast<int32_t>(passages.pieces.size());
    if (passage.end > passage.first) passages.list.push_back(passage);
  }

 private:
  bool is_from_before(size_t token, int64_t word) const {
    return token < terms_.token_words.size() && terms_.token_words[token] < word;
  }

  // Sets the sentence's `worth` and `centre` from its best run of terms. Returns the token after
  // the sentence.
  int64_t rate(Sentence& sentence, int64_t end_token) const {
    // The last few terms and their chances, latest first. One that is among them counts once.
    std::array<int32_t, run_of_terms> terms{-1, -1, -1, -1};
    std::array<float, run_of_terms> chances{};
    int64_t token = sentence.first_token, best = token;
    float most = 0;
    for (; token < end_token && terms_.token_words[token] < sentence.end; ++token) {
      terms = {terms_.tokens[token], terms[0], terms[1], terms[2]};
      // Branch-free for speed, as this runs for every token: a repeated term's chance is times 0.
      const bool is_new = (terms[0] != terms[1]) & (terms[0] != terms[2]) & (terms[0] != terms[3]);
      chances = {story_.chance_of(token) * is_new, chances[0], chances[1], chances[2]};
      const float worth = (chances[0] + chances[1]) + (chances[2] + chances[3]);
      best = worth > most ? token : best;
      most = std::max(most, worth);
    }
    sentence.worth = most;
    if (most > 0) {
      const int64_t back = std::max(sentence.first_token, best - run_of_terms + 1);
      sentence.centre = terms_.token_words[(back + best + 1) / 2];
    }
    return token;
  }

  int qualifiers_in(int64_t word) const {
    const Spelling spelling = words_.spellings[word];
    return spelling.has(trait::unspaced)
               ? count_characters(words_.text_of(word), is_unspaced_qualifier)
               : spelling.has(trait::qualifier);
  }

  // True for noise, a filler, or the first word of a stutter such as "the the". A repeated name or
  // number may be meant, and stays.
  bool is_dropped(int64_t word, int64_t end) const {
    const Spelling own = words_.spellings[word];
    const bool is_stutter = word + 1 < end && words_.spellings[word + 1].hash == own.hash &&
                            !own.has(trait::digit | trait::unspaced | trait::capitalised);
    return words_.noise[word] || own.has(trait::filler) || is_stutter;
  }

  void add_pieces(int64_t word, std::vector<Piece>& pieces) const {
    const Word& place = words_.places[word];
    const Spelling own = words_.spellings[word];
    if (!own.has(trait::unspaced)) {
      const Text letters = strip_right(words_.text_of(word), U".,;:!?\"”");
      const size_t kept = is_ascii(letters.empty() ? 0 : letters.back()) ? 3 : 4;
      const Text ending = letters.substr(letters.size() - std::min(kept, letters.size()));
      pieces.push_back({place.bytes, own, hash_of(ending), 0, false, false});
      return;
    }
    for (uint32_t at = place.bytes.begin; at < place.bytes.end; at += unspaced_bytes) {
      const Span bytes{at, at + uint32_t{unspaced_bytes}};
      const Text character = words_.slice(bytes),
                 pair = words_.slice(
                     {at, std::min(bytes.end + uint32_t{unspaced_bytes}, place.form_end)});
      uint32_t traits = trait::unspaced;
      if (is_unspaced_qualifier(first_character(character))) traits |= trait::qualifier;
      pieces.push_back({bytes, {traits, hash_of(character)}, ~hash_of(pair), 0, false, false});
    }
  }

  // FNV-1a, with ASCII letters in lower case.
  static uint32_t hash_of(Text text) {
    uint32_t hash = 2166136261;
    for (char byte : text)
      hash = (hash ^ static_cast<uint8_t>(byte | is_ascii(byte) << 5)) * 16777619;
    return hash;
  }

  const Blocks& blocks_;
  const Words& words_;
  const Terms& terms_;
  const StoryTerms& story_;
};

}  // namespace

Passages best_passages(const Blocks& blocks, const Terms& terms, const StoryTerms& story,
                       int64_t first_block, int64_t end_block, int64_t words) {
  const Chooser chooser(blocks, terms, story);
  std::vector<Sentence> sentences = chooser.sentences(first_block, end_block);
  const auto is_worse = [](const Sentence& a, const Sentence& b) {
    return a.worth < b.worth || (a.worth == b.worth && a.first > b.first);
  };
  std::make_heap(sentences.begin(), sentences.end(), is_worse);
  Passages passages;
  passages.pieces.reserve(2 * (words + 2 * reach));
  for (; words > 0 && !sentences.empty(); sentences.pop_back()) {
    std::pop_heap(sentences.begin(), sentences.end(), is_worse);
    chooser.add(sentences.back(), passages);
    words -= std::min(sentences.back().end - sentences.back().first, 2 * reach);
  }
  return passages;
}

}  // namespace storyseg
