// Folding: words as a search compares them, without case, width, accents or optional vowel signs.
// An index stores folded words, and must fold a story the same way again to delete it. So a change
// to these rules is a change of the index's format.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/strings.hpp"
#include "text/unicode.hpp"

namespace storyseg {

struct FoldedWord {
  std::string letters;
  Text spelling;  // the word as it is written, as a view into the text
};

// Splits a text into the words of a search, which differ from those of text/word_scanner.hpp. Here
// a word is a run of letters, digits and their marks. In a script without spaces, it is one
// character with its marks.
std::vector<FoldedWord> folded_words(Text text);

// The words' folded letters, joined by spaces.
std::string joined(const std::vector<FoldedWord>& words);

// What a text is about: the words that it uses three times or more, and at least once in 200.
std::vector<Text> recurring_words(const std::vector<FoldedWord>& words);

// Lists each word of an archive when it is first met. To bound its memory it sometimes forgets all
// that it has met, so a word may be listed again.
class WordLister {
 public:
  // "cease-fire" gives an entry for each half, and also {"ceasefire", "cease fire", "cease-fire"}.
  // Only such a hyphenated pair has `parts`.
  struct Entry {
    std::string word, parts, spelling;
  };
  std::vector<Entry> new_among(const std::vector<FoldedWord>& words);

 private:
  StringIndex met_;
};

// An excerpt of a few lines that holds as many of the folded `phrases` as it can. A word that ends
// in * matches any word with that prefix.
std::string snippet(Text text, const std::vector<std::string>& phrases);

}  // namespace storyseg
