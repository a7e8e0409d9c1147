// Giving text in capitals its usual case again.
#pragma once

#include <string>

#include "base/strings.hpp"
#include "text/word_scanner.hpp"

namespace storyseg {

class Casing {
 public:
  // Each is a list with commas: common words as they are usually written, and pairs of words that
  // are written otherwise when together, such as White House.
  Casing(Text words, Text pairs);

  // Each word in capitals as it is usually written.
  std::string recased(Text text) const;

  // Of a word in lower case. One that is not known to be common is taken for a name or an acronym.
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

// Unlike an acronym. Captions in capitals still have the odd "75th" or "Reporter:".
bool is_amid_capitals(Text text, Span bytes);

}  // namespace storyseg
