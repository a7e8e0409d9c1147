// Words as a search compares them: without case, width, accents or optional vowel signs.
// An index holds them, and needs the same again to take a story out. So a change to these rules is
// a change of the index's format.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/strings.hpp"
#include "text/unicode.hpp"

namespace storyseg {

struct FoldedWord {
  std::string letters;
  Text spelling;  // a part of the text
};

// A word is a run of letters, digits and their marks. In a script without spaces, it is one
// character with its marks.
std::vector<FoldedWord> folded_words(Text text);

// With a space between each two.
std::string joined(const std::vector<FoldedWord>& words);

// What a text is about: the words that it uses three times or more, and at least once in 200.
std::vector<Text> recurring_words(const std::vector<FoldedWord>& words);

// Lists each word of an archive when it is first met. To bound its memory it may forget, and
// repeat.
class WordLister {
 public:
  // For "cease-fire", also {"ceasefire", "cease fire", "cease-fire"}. Others have no `parts`.
  struct Entry {
    std::string word, parts, spelling;
  };
  std::vector<Entry> new_among(const std::vector<FoldedWord>& words);

 private:
  StringIndex met_;
};

// A few lines of the text, with as many of the folded `phrases` as they can hold. A phrase that
// ends in * is the beginning of one.
std::string snippet(Text text, const std::vector<std::string>& phrases);

}  // namespace storyseg
