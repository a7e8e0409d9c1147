// A programme's terms as they stand in its text.
#pragma once

#include <cstdint>
#include <vector>

#include "text/terms.hpp"

namespace storyseg {

struct Token {
  Span bytes;
  int32_t term;
  bool is_name;  // it has a capital inside a sentence
  bool is_address, is_unspaced;
};

std::vector<Token> tokens_of(const Blocks& blocks, const Terms& terms);

}  // namespace storyseg
