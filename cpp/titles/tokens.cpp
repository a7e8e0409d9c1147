#include "titles/tokens.hpp"

namespace storyseg {

std::vector<Token> tokens_of(const Blocks& blocks, const Terms& terms) {
  const Words& words = *blocks.words;
  std::vector<uint8_t> opens_block(words.size() + 1);
  for (int64_t offset : blocks.word_offsets) opens_block[offset] = 1;
  std::vector<Token> tokens(terms.tokens.size());
  int64_t last_word = -1;
  // The tests are joined by & and not by &&, since their outcomes follow no pattern.
  for (size_t i = 0; i < tokens.size(); ++i) {
    const int64_t word = terms.token_words[i];
    const Spelling own = words.spellings[word],
                   before = word ? words.spellings[word - 1] : Spelling{};
    Token& token = tokens[i];
    token.bytes = words.places[word].bytes;
    token.term = terms.tokens[i];
    token.is_name =
        own.has(trait::name_like) & !opens_block[word] & !before.has(trait::punctuation_after);
    token.is_address = own.has(trait::address);
    token.is_unspaced = own.has(trait::unspaced);
    if (token.is_unspaced && word == last_word) {  // a pair's second bigram
      token.bytes = {token.bytes.begin + uint32_t{unspaced_bytes}, words.places[word].form_end};
    }
    last_word = word;
  }
  return tokens;
}

}  // namespace storyseg
