// The words of a transcript: the unit of every length, limit, offset and metric.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "text/cues.hpp"
#include "text/forms.hpp"
#include "text/word_scanner.hpp"

namespace storyseg {

class Words {
 public:
  explicit Words(std::shared_ptr<const Cues> cues);

  int64_t size() const { return static_cast<int64_t>(places.size()); }
  Text text_of(int64_t word) const { return slice(places[word].bytes); }
  Text slice(Span bytes) const {
    return {cues->text.data() + bytes.begin, size_t{bytes.end - bytes.begin}};
  }

  // The number of each word's form in `table`, which need not be the table that first saw these
  // words.
  std::vector<int32_t> forms_in(FormTable& table) const;

  std::shared_ptr<const Cues> cues;
  std::vector<Word> places;
  std::vector<Spelling> spellings;
  std::vector<uint8_t> noise;        // 1 for a word of a label or a loop; see noise.hpp
  std::vector<int64_t> cue_offsets;  // the words before each cue, and in all

 private:
  Text form_of(const Word& word) const { return slice({word.bytes.begin, word.form_end}); }

  std::vector<int32_t> forms_;
  uint64_t table_serial_ = 0;
};

}  // namespace storyseg
