#include "reading/tokens.hpp"

namespace storyseg::reading {
namespace {

bool belongs_to(const Cue& before, const Cue& token) {
  if (first_characters(token.text, 4).size() < token.text.size() ||
      count_characters(before.text) > 200)
    return false;
  if (consists_of(strip(token.text), U",.!?;:%)]”…、。，！？")) {
    return !is_known(token.start) || token.start == token.end || !contains(strip(before.text), " ");
  }
  const bool runs_on =
      token.speaker == before.speaker && or_else(token.start, 0) - or_else(before.end, 0) < 0.3;
  return runs_on && is_unspaced(first_character(token.text)) &&
         is_unspaced(last_character(before.text));
}

// Appends only the letters and digits, with ASCII in lower case, since a recogniser's word list
// often lacks the punctuation and capitals of its text.
void append_letters(Text text, std::string& letters) {
  for (size_t at = 0; at < text.size();) {
    const char32_t c = next_character(text, at);
    if (is_alphanumeric(c)) append_character(letters, c >= 'A' && c <= 'Z' ? c + 'a' - 'A' : c);
  }
}

}  // namespace

std::vector<Cue> timed_words(const Cue& segment, const std::vector<Cue>& pieces) {
  std::string spelt, said;
  std::vector<size_t> piece_ends;
  for (const Cue& piece : pieces) {
    append_letters(piece.text, spelt);
    piece_ends.push_back(spelt.size());
  }
  std::vector<Cue> cues;
  size_t piece = 0;
  for (Text word : split_at_spaces(segment.text)) {
    const size_t begin = said.size();
    append_letters(word, said);
    if (spelt.empty() || said.size() > spelt.size()) return {};
    if (said.size() == begin) {  // a dash, say
      cues.push_back({std::string(word), no_time, no_time,
                      cues.empty() ? segment.speaker : cues.back().speaker});
      continue;
    }
    while (piece_ends[piece] <= begin) ++piece;
    const Cue& first = pieces[piece];
    while (piece_ends[piece] < said.size()) ++piece;
    cues.push_back({std::string(word), first.start, pieces[piece].end,
                    segment.speaker.empty() ? first.speaker : segment.speaker});
  }
  if (cues.empty() || said != spelt) return {};
  cues.front().start = or_else(cues.front().start, segment.start);
  cues.back().end = or_else(cues.back().end, segment.end);
  return cues;
}

void join_pieces(std::vector<Cue>& cues, bool are_pieces) {
  size_t spaced = 0, single = 0, kept = 0;
  for (const Cue& cue : cues) {
    if (starts_with(cue.text, " ")) ++spaced;
    if (cue.text.find(' ', 1) == Text::npos) ++single;
  }
  if (2 * spaced < cues.size() || (!are_pieces && single < 0.9 * cues.size())) return;
  for (Cue& cue : cues) {
    Cue& before = cues[kept > 0 ? kept - 1 : 0];
    const bool opens_sentence = is_one_of(last_character(before.text), U".!?") &&
                                is_upper(first_character(cue.text)) &&
                                count_characters(before.text) > 3;
    if (kept > 0 && !cue.text.empty() && !is_space(first_character(cue.text)) &&
        !before.text.empty() && before.text.size() < 600 && !opens_sentence) {
      before.text += cue.text;
      before.end = cue.end;
    } else {
      if (&cues[kept] != &cue) cues[kept] = std::move(cue);
      ++kept;
    }
  }
  cues.resize(kept);
}

void glue_tokens(std::vector<Cue>& cues) {
  size_t kept = 0;
  for (Cue& cue : cues) {
    if (kept > 0 && belongs_to(cues[kept - 1], cue)) {
      Cue& before = cues[kept - 1];
      before.text.erase(strip_right(before.text, is_space).size()).append(strip(cue.text));
      before.end = or_else(cue.end, before.end);
    } else if (!consists_of(cue.text, is_space)) {
      if (&cues[kept] != &cue) cues[kept] = std::move(cue);
      ++kept;
    }
  }
  cues.resize(kept);
}

}  // namespace storyseg::reading
