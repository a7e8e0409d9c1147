#include "text/tracer.hpp"

namespace storyseg {

std::array<int64_t, 2> Tracer::characters_of(int64_t first, int64_t end) {
  if (first == end) return {characters_, characters_};
  if (written_.empty()) {
    characters_ = words_.places[end - 1].characters.end;
    return {words_.places[first].characters.begin, characters_};
  }
  const uint32_t begin = characters_before(find(words_.text_of(first)).begin);
  for (int64_t word = first + 1; word < end; ++word) find(words_.text_of(word));
  return {begin, characters_before(searched_)};
}

// The bytes of the next word in the written text. Reading mostly just drops characters, so a word's
// characters come in order, and nearly always together. One that reading added, such as U+FFFD, is
// skipped.
Span Tracer::find(Text word) {
  // The bytes that may be left out at one place: front matter or a link before a word, a stamp or
  // an entity inside one, and next to nothing before a mark, since a name's colon may have been put
  // in.
  constexpr size_t before_word = 20'000, before_letter = 400, before_mark = 12;
  searched_ = written_.size() - strip_left(written_.substr(searched_), is_space).size();
  if (const size_t at = place_of_whole(word); at != written_.npos) {
    searched_ = at + word.size();
    return {static_cast<uint32_t>(at), static_cast<uint32_t>(searched_)};
  }
  const Text letters = word.substr(0, word.size() - strip_left(word, is_alphanumeric).size());
  const Text ahead = written_.substr(searched_, before_word);
  if (const size_t at = ahead.find(letters);
      at != ahead.npos && first_character(ahead) != first_character(word))
    searched_ += at;
  size_t begin = written_.npos;
  for (size_t at = 0, from = 0; at < word.size(); from = at) {
    const size_t furthest =
        is_alphanumeric(next_character(word, at)) || from == 0 ? before_letter : before_mark;
    const size_t found = written_.substr(searched_, furthest).find(word.substr(from, at - from));
    if (found == written_.npos) continue;
    begin = std::min(begin, searched_ + found);
    searched_ += found + at - from;
  }
  return {static_cast<uint32_t>(std::min(begin, searched_)), static_cast<uint32_t>(searched_)};
}

// Where the word stands unbroken, or npos. It must come at once, or else soon and as a word of its
// own, since a time stamp may hold the same digits as the word that follows it.
size_t Tracer::place_of_whole(Text word) const {
  constexpr size_t longest_stamp = 100;
  const Text ahead = written_.substr(searched_, longest_stamp + word.size());
  for (size_t at = 0; (at = ahead.find(word, at)) != ahead.npos; ++at) {
    const char32_t next = first_character(written_.substr(searched_ + at + word.size()));
    const bool is_alone =
        (next == 0 || is_space(next)) && !is_alphanumeric(last_character(ahead.substr(0, at)));
    if (is_alone || (at == 0 && !is_digit(first_character(word)))) return searched_ + at;
  }
  return written_.npos;
}

uint32_t Tracer::characters_before(size_t byte) {
  characters_ += count_characters(written_.substr(counted_, byte - counted_));
  counted_ = byte;
  return characters_;
}

}  // namespace storyseg
