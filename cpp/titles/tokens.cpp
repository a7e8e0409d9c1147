#include "titles/tokens.hpp"

namespace storyseg {

std::vector<Token> tokens_of(const Blocks& blocks, const Terms& terms) {
  const Words& words = *blocks.words;
  std::vector<uint8_t> opens_block(words.size() + 1);
  for (int64_t offset : blocks.word_offsets) opens_block[offset] = 1;
  std::vector<Token> tokens(terms.tokens.size());
  int64_t last_word = 0;
  // The tests are joined by & and not by &&, since their outcomes follow no pattern.
  for (size_t i = 0; i < tokens.size(); ++i) {
    const int64_t word = terms.token_words[i], step = i ? word - last_word : 9;
    const Spelling own = words.spellings[word],
                   before = word ? words.spellings[word - 1] : Spelling{},
                   after = word + 1 < words.size() ? words.spellings[word + 1] : Spelling{};
    const bool is_inside = !opens_block[word];
    const bool is_adjacent = (step == 1) | ((step == 2) & before.has(trait::link));
    const bool is_unbroken = is_inside & !words.spellings[last_word].has(trait::punctuation_after) &
                             !own.has(trait::punctuation_before);
    const bool takes_object = after.has(trait::object) & !own.has(trait::punctuation_after);

    Token& token = tokens[i];
    token.bytes = words.places[word].bytes;
    token.term = terms.tokens[i];
    token.step =
        (step == 0) | (is_adjacent & is_unbroken) ? static_cast<int8_t>(step) : Token::no_step;
    token.is_name = own.has(trait::name_like) & is_inside & !before.has(trait::punctuation_after);
    token.is_weak = (own.has(trait::weak_ending) | takes_object) & !token.is_name;
    token.is_address = own.has(trait::address);
    token.is_unspaced = own.has(trait::unspaced);
    if (token.is_unspaced && step == 0) {  // a pair's second bigram
      token.bytes = {token.bytes.begin + uint32_t{unspaced_bytes}, words.places[word].form_end};
    }
    last_word = word;
  }
  return tokens;
}

}  // namespace storyseg
