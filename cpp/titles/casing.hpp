// Truecasing: restores the usual case of text that is written in capitals.
#pragma once

#include <string>

#include "base/strings.hpp"
#include "text/word_scanner.hpp"

namespace storyseg {

class Casing {
 public:
  // Both arguments are comma-separated lists: common words as they are usually written, and pairs
  // of words that are written otherwise when together, such as White House.
  Casing(Text words, Text pairs);

  // The text with each all-capitals word changed to its usual case.
  std::string recased(Text text) const;

  // How a word, given in lower case, is usually written. An unknown word is taken for a name or an
  // acronym.
  std::string usual_spelling(Text word) const;
  bool is_usually_lower(Text word) const { return words_.find(word) == word; }

 private:
  class Spellings {
   public:
    explicit Spellings(Text list);
    Text find(Text lower) const;  // empty if it is not here

   private:
    StringIndex lower_;
    StringList usual_;
  };

  Spellings words_, pairs_;
};

// True if the text around `bytes` is mostly capitals, so that capitals there do not mean an
// acronym. "Mostly", since captions in capitals still have the odd "75th" or "Reporter:".
bool is_amid_capitals(Text text, Span bytes);

}  // namespace storyseg
