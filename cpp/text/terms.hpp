// From a word as written to the terms that the models count.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "base/sparse.hpp"
#include "base/strings.hpp"
#include "text/blocks.hpp"

namespace storyseg {

// The terms of one programme, numbered in order of first use.
struct Terms {
  StringList strings;
  Sparse counts;                       // blocks x terms
  std::vector<int32_t> tokens;         // the terms in the order of the text
  std::vector<int32_t> token_words;    // the word that each token is from
  std::vector<int64_t> token_offsets;  // the tokens before each block, and in all

  int64_t tokens_in(int64_t block) const { return token_offsets[block + 1] - token_offsets[block]; }

  // Each term's number in `vocabulary`, or StringIndex::absent.
  std::vector<int32_t> numbers_in(const StringIndex& vocabulary) const;

  // Counts weighted by rarity among the blocks within `reach` on either side. The window's nominal
  // size stands for the number of documents, so a passage gets the same weights in a long recording
  // as in a short one.
  Sparse tf_idf(int64_t reach) const;
};

// Replaces words by their stems. It is called once for all the new words of a programme.
using Stemmer = std::function<void(std::vector<std::string>&)>;

class Language {
 public:
  // Words on the stop list give no terms. If the list is empty, words of under `shortest`
  // characters are dropped instead.
  Language(const std::vector<std::string>& stop_list, size_t shortest, Stemmer stem);

  Terms count(const Blocks& blocks) const;

 private:
  bool is_content(Text token) const;
  void add_unstemmed_terms(Text form, std::vector<std::string>& terms) const;
  void stem(std::vector<std::string>& terms) const;
  void learn(const std::vector<int32_t>& forms, const FormTable& table,
             FormTable::Terms& known) const;

  StringIndex stop_list_;
  size_t shortest_;
  Stemmer stem_;
  uint64_t serial_ = new_serial();
};

}  // namespace storyseg
