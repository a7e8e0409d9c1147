#include "reading/tidy.hpp"

#include <algorithm>
#include <map>

#include "reading/cursor.hpp"
#include "text/spelling.hpp"

namespace storyseg::reading {
namespace {

// Control characters, zero-width spaces, soft hyphens, direction marks and stray byte-order marks.
bool is_invisible(char32_t c) {
  return c <= 0x08 || (c >= 0x0e && c <= 0x1b) || c == 0x7f || c == 0xad || c == 0x200b ||
         c == 0x200e || c == 0x200f || (c >= 0x202a && c <= 0x202e) || c == 0xfeff;
}

bool take_colour_code(Cursor& c) {
  return c.take("\x1b[") && c.skip(U"0123456789;") && c.take_one(U"mK");
}

// How many bytes at the start are visible ASCII, or single spaces between such.
size_t tidy_length(Text text) {
  const auto is_plain = [&](size_t at) {
    return static_cast<uint8_t>(text[at] - '!') < 0x7f - '!';
  };
  // Branch-free, with | and &, so that compilers can vectorise the loop below.
  const auto is_tidy = [&](size_t at) {
    return is_plain(at) | ((text[at] == ' ') & is_plain(at + 1));
  };
  constexpr size_t stride = 16;  // which compilers do as one vector
  size_t at = 0;
  for (; at + stride < text.size() && is_ascii(text[at]); at += stride) {
    uint8_t count = 0;
    HWY_UNROLL(1)
    for (size_t i = 0; i < stride; ++i) count += is_tidy(at + i);
    if (count < stride) break;
  }
  while (at + 1 < text.size() && is_tidy(at)) ++at;
  return at;
}

// Writes `text` into `out`, with single spaces and without invisible characters.
void write_spaced(Text text, std::string& out) {
  out.clear();
  bool needs_space = false, follows_stop = false;
  for (size_t at = 0; at < text.size();) {
    if (Cursor c(text.substr(at)); text[at] == '\x1b' && take_colour_code(c)) {
      at = text.size() - c.rest().size();
      continue;
    }
    const size_t begin = at;
    const char32_t c = next_character(text, at);
    if (is_invisible(c)) continue;
    if (is_space(c)) {
      needs_space = !out.empty();
      continue;
    }
    const bool ends_sentence = (c > 0x3000 && !is_unspaced(c) && is_one_of(c, full_width_stops)) ||
                               (follows_stop && is_one_of(c, closing_marks));
    // In "。2023年" the stop and the number would be one word, and no story could start there.
    if (needs_space || (follows_stop && !ends_sentence && !is_unspaced(c))) out += ' ';
    needs_space = false;
    follows_stop = ends_sentence;
    if (!follows_stop) at += tidy_length(text.substr(at));
    out += text.substr(begin, at - begin);
  }
}

// The NAME of a line that opens with "NAME:" or "- NAME:".
Text label_of(Text line) {
  Cursor c(strip_left(line, is_space));
  if (c.take("-")) c.take(" ");
  const Cursor before = c;
  if (!c.take_one(is_letter)) return "";
  c.take_run([](char32_t each) { return is_word_character(each) || is_one_of(each, U".'’ -"); }, 0,
             38);
  const Text name = c.since(before);
  return c.take(":") && (c.at_end() || c.take_one(is_space)) ? name : "";
}

// Calls visit(line, mark) for each line of a cue, where chevrons end a line too and give the mark.
template <class Visit>
void for_each_line(Text text, const Visit& visit) {
  Mark mark = no_mark;
  const auto visit_lines = [&](Text lines) {
    for (Text line : split(lines, '\n')) visit(line, std::exchange(mark, no_mark));
  };
  size_t begin = 0;
  for (size_t at = 0; (at = text.find(">>", at)) != text.npos;) {
    const size_t end = std::min(text.find_first_not_of('>', at), text.size());
    const char32_t before = last_character(text.substr(0, at));
    const bool has_dash =
        before == '-' && (at == 1 || is_space(last_character(text.substr(0, at - 1))));
    if (at == 0 || is_space(before) || is_one_of(before, U".?!])") || has_dash) {
      const size_t line_end = has_dash ? at - 1 : at;
      visit_lines(text.substr(begin, line_end - begin));
      mark = end - at == 2 ? turn_mark : story_mark;
      begin = end;
    }
    at = end;
  }
  visit_lines(text.substr(begin));
}

template <class IsSpeaker>
std::vector<Cue> turns_of(const Cue& cue, const IsSpeaker& is_speaker) {
  std::vector<Cue> turns{{"", no_time, no_time, cue.speaker, cue.mark}};
  for_each_line(cue.text, [&](Text line, Mark mark) {
    if (mark != no_mark) turns.push_back({"", no_time, no_time, cue.speaker, mark});
    if (const Text name = label_of(line); is_speaker(name))
      turns.push_back({"", no_time, no_time, std::string(name), turn_mark});
    turns.back().text.append(" ").append(line);
  });
  for (Cue& turn : turns) {
    turn.start = cue.start;
    if (!is_blank(turn.text)) break;
  }
  turns.back().end = cue.end;
  return turns;
}

}  // namespace

void Tidier::count_labels(const Cue& cue) {
  if (!contains(cue.text, ":")) return;
  for_each_line(cue.text, [&](Text line, Mark) {
    if (const Text name = label_of(line); !name.empty()) ++labels_[std::string(name)];
  });
}

// A label that opens a line is a speaker's name if it is short, and is in capitals or recurs.
bool Tidier::is_speaker(Text name) const {
  const auto found = labels_.find(name);
  if (found == labels_.end()) return false;
  const std::vector<Text> words = split_at_spaces(name);
  const bool has_small_word = std::any_of(
      words.begin(), words.end(), [](Text word) { return is_lower(first_character(word)); });
  return words.size() <= 4 && (found->second > 2 || !has_small_word) &&
         (found->second > 1 || is_all_upper(name));
}

void Tidier::add(const Cue& cue, Cues& tidied) {
  const auto add_turn = [&](const Cue& turn) {
    pending_ = std::max(pending_, turn.mark);
    write_spaced(turn.text, text_);
    if (!text_.empty()) {
      tidied.append(text_, turn.start, turn.end, turn.speaker, std::exchange(pending_, no_mark));
    } else if (tidied.size() > 0 && !is_known(turn.start)) {
      tidied.ends.back() = or_else(tidied.ends.back(), turn.end);
    }
  };
  if (contains(cue.text, ">>") || (!labels_.empty() && contains(cue.text, ":"))) {
    for (const Cue& turn : turns_of(cue, [&](Text name) { return is_speaker(name); }))
      add_turn(turn);
  } else {
    add_turn(cue);
  }
}

std::vector<Cue> Tidier::next(const Cue& cue) {
  constexpr size_t most_labels = 2000;
  if (labels_.size() > most_labels) labels_.clear();
  count_labels(cue);
  Cues tidied;
  add(cue, tidied);
  std::vector<Cue> cues;
  for (int64_t at = 0; at < tidied.size(); ++at) {
    cues.push_back({std::string(tidied.text_of(at)), tidied.starts[at], tidied.ends[at],
                    std::string(tidied.speaker_of(at)), static_cast<Mark>(tidied.marks[at])});
  }
  return cues;
}

Cues tidy(const std::vector<Cue>& cues) {
  Tidier tidier;
  Cues tidied;
  for (const Cue& cue : cues) tidier.count_labels(cue);
  for (const Cue& cue : cues) tidier.add(cue, tidied);
  return tidied;
}

Cues as_given(const std::vector<Cue>& cues) {
  Cues given;
  for (const Cue& cue : cues)
    given.append(without_colour_codes(cue.text), cue.start, cue.end, cue.speaker, cue.mark);
  return given;
}

std::string with_plain_line_ends(Text text) {
  std::string plain;
  plain.reserve(text.size());
  for (size_t at; (at = text.find('\r')) != text.npos;) {
    plain.append(text.substr(0, at)).push_back('\n');
    Cursor c(text.substr(at + 1));
    if (!c.take("\n")) c.take("\r\n");
    text = c.rest();
  }
  return plain.append(text);
}

std::string without_colour_codes(Text text) {
  std::string plain;
  for (size_t at; (at = text.find('\x1b')) != text.npos;) {
    Cursor c(text.substr(at));
    const bool is_code = take_colour_code(c);
    plain += text.substr(0, is_code ? at : at + 1);
    text = is_code ? c.rest() : text.substr(at + 1);
  }
  return plain.append(text);
}

}  // namespace storyseg::reading
