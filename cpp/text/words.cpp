#include "text/words.hpp"

#include <utility>

#include "text/noise.hpp"

namespace storyseg {

Words::Words(std::shared_ptr<const Cues> given) : cues(std::move(given)) {
  places.reserve(cues->text.size() / 5);
  WordScanner scanner(cues->text);
  while (scanner.next(places.emplace_back())) {  // in place: a copy would wait for its fields
  }
  places.pop_back();

  FormTable& table = FormTable::of_this_thread();
  forms_ = forms_in(table);
  table_serial_ = table.serial();
  spellings.resize(size());
  for (int64_t word = 0; word < size(); ++word) spellings[word] = table.spelling(forms_[word]);

  int64_t word = 0;
  for (uint32_t offset : cues->offsets) {
    while (word < size() && places[word].bytes.begin < offset) ++word;
    cue_offsets.push_back(word);
  }
  noise = looped_words(forms_);
  mark_labels(*cues, places, noise);
}

std::vector<int32_t> Words::forms_in(FormTable& table) const {
  if (table.serial() == table_serial_) return forms_;
  return table.add_all(size(), [&](size_t word) { return form_of(places[word]); });
}

}  // namespace storyseg
