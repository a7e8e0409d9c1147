// A programme's terms as they stand in its text, from which titles are quoted.
#pragma once

#include <cstdint>
#include <vector>

#include "text/terms.hpp"

namespace storyseg {

struct Token {
  Span bytes;
  int32_t term;
  int8_t step;   // words from the token before, if it is in the same phrase; else `no_step`
  bool is_name;  // it has a capital inside a sentence
  bool is_weak;  // a title that ends on it seems cut short
  bool is_address, is_unspaced;

  static constexpr int8_t no_step = -1;
};

std::vector<Token> tokens_of(const Blocks& blocks, const Terms& terms);

}  // namespace storyseg
