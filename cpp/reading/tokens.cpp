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

}  // namespace

std::vector<Cue> timed_words(const Cue& segment, const std::vector<Cue>& pieces) {
  std::string spelt;
  std::vector<size_t> piece_ends;
  for (const Cue& piece : pieces) {
    for (Text word : split_at_spaces(piece.text)) spelt += word;
    piece_ends.push_back(spelt.size());
  }
  const std::vector<Text> words = split_at_spaces(segment.text);
  if (words.empty() || spelt != join(words, "")) return {};

  std::vector<Cue> cues;
  size_t place = 0, piece = 0;
  for (Text word : words) {
    while (piece_ends[piece] <= place) ++piece;
    const Cue& first = pieces[piece];
    place += word.size();
    while (piece_ends[piece] < place) ++piece;
    cues.push_back({std::string(word), first.start, pieces[piece].end,
                    segment.speaker.empty() ? first.speaker : segment.speaker});
  }
  cues.front().start = or_else(cues.front().start, segment.start);
  cues.back().end = or_else(cues.back().end, segment.end);
  return cues;
}

void glue_tokens(std::vector<Cue>& cues) {
  std::vector<Cue> glued;
  glued.reserve(cues.size());
  for (Cue& cue : cues) {
    if (!glued.empty() && belongs_to(glued.back(), cue)) {
      Cue& before = glued.back();
      before.text.erase(strip_right(before.text, is_space).size()).append(strip(cue.text));
      before.end = or_else(cue.end, before.end);
    } else if (!consists_of(cue.text, is_space)) {
      glued.push_back(std::move(cue));
    }
  }
  cues = std::move(glued);
}

}  // namespace storyseg::reading
