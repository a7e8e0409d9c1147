#include "titles/presenters.hpp"

#include <algorithm>

namespace storyseg {
namespace {

// Adds the names of the speakers who say a tenth of the words or more.
void add_main_speakers(const Words& words, const Casing& casing, std::vector<uint32_t>& names) {
  const Cues& cues = *words.cues;
  std::vector<int64_t> spoken(cues.names.size() + 1);
  for (int64_t cue = 0; cue < cues.size(); ++cue)
    spoken[cues.speakers[cue] + 1] += words.cue_offsets[cue + 1] - words.cue_offsets[cue];
  for (int32_t speaker = 0; speaker < cues.names.size(); ++speaker) {
    if (10 * spoken[speaker + 1] < words.size()) continue;
    for (Text part : runs_of(cues.names[speaker], is_letter)) {
      if (count_characters(part) > 2 && !casing.is_usually_lower(to_lower(part)))
        names.push_back(judge_spelling(part).hash);
    }
  }
}

// True if the two words from `first` on are capitalised. In text that is all capitals, they must
// not be common words.
bool is_full_name(const Words& words, int64_t first, const Casing& casing) {
  if (first < 0 || first + 2 > words.size()) return false;
  const auto is_name = [&](int64_t word) {
    const Spelling own = words.spellings[word];
    const auto is_other = [](char32_t c) { return !is_letter(c); };
    return own.has(trait::capitalised) &&
           !(own.has(trait::capitals) &&
             casing.is_usually_lower(to_lower(strip(words.text_of(word), is_other))));
  };
  return is_name(first) && is_name(first + 1) &&
         !words.spellings[first].has(trait::punctuation_after);
}

}  // namespace

std::vector<uint32_t> presenters_names(const Words& words, const Casing& casing) {
  std::vector<uint32_t> names;
  add_main_speakers(words, casing, names);
  for (int64_t word = 0; word < words.size(); ++word) {
    const Spelling own = words.spellings[word];
    if (!own.has(trait::before_presenter | trait::after_presenter)) continue;
    const int64_t first = own.has(trait::before_presenter) ? word + 1 : word - 2;
    if (is_full_name(words, first, casing))
      names.insert(names.end(), {words.spellings[first].hash, words.spellings[first + 1].hash});
  }
  std::sort(names.begin(), names.end());
  return names;
}

}  // namespace storyseg
