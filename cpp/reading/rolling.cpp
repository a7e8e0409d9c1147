#include "reading/rolling.hpp"

#include <algorithm>

#include "reading/markup.hpp"

namespace storyseg::reading {
namespace {

// People repeat themselves too. Only a run of captions that carry text over and add to it is a
// roll.
constexpr int64_t neighbours = 3, carry_overs_in_a_roll = 3;
constexpr size_t most_lines = 8;

struct Screen {
  std::string text;  // the lines, joined by one space
  std::vector<size_t> line_starts;

  void show(const Cue& caption, const AsShown& as_shown) {
    text.clear();
    line_starts.clear();
    for (Text line : split(caption.text, '\n')) {
      const std::string shown = as_shown(line);
      if (shown.empty()) continue;
      if (!text.empty()) text += ' ';
      line_starts.push_back(text.size());
      text += shown;
    }
  }
};

struct Overlap {
  size_t bytes = 0;           // of the caption as it is shown, that were already on screen
  bool carries_over = false;  // part of the screen stays while another part changes
};

// The last lines of one screen with which the next begins.
Overlap overlap_of(const Screen& before, Text now) {
  Overlap unchanged;
  if (before.line_starts.size() > most_lines) return unchanged;
  for (size_t start : before.line_starts) {
    const Text tail = Text(before.text).substr(start);
    if (!starts_with(now, tail)) continue;
    if (tail.size() < now.size() && now[tail.size()] == ' ') return {tail.size(), true};
    if (tail.size() == now.size()) unchanged = {tail.size(), start > 0};
  }
  return unchanged;
}

std::string without_first(size_t bytes, Text caption, const AsShown& as_shown) {
  std::vector<Text> lines = split(caption, '\n');
  while (!lines.empty() && bytes > 0 && !has_word_times(lines[0])) {  // timed words are new speech
    const std::string shown = as_shown(lines[0]);
    if (bytes < shown.size()) {
      lines[0] = Text(shown).substr(bytes);
      return join(lines, "\n");
    }
    if (!shown.empty()) bytes -= std::min(bytes, shown.size() + 1);  // with the space after it
    lines.erase(lines.begin());
  }
  const bool shows_more =
      std::any_of(lines.begin(), lines.end(), [&](Text line) { return !as_shown(line).empty(); });
  return shows_more ? join(lines, "\n") : "";
}

size_t highlight_in(Text text) { return std::min(text.find("<u>"), text.find("<font ")); }

}  // namespace

size_t drop_repeats(std::vector<Cue>& captions, const AsShown& as_shown, bool known_to_roll) {
  const auto size = static_cast<int64_t>(captions.size());
  std::vector<Overlap> overlaps(size);
  Screen before, now;
  for (int64_t i = 0; i < size; ++i) {
    now.show(captions[i], as_shown);
    overlaps[i] = overlap_of(before, now.text);
    std::swap(before, now);
  }
  const int64_t needed = std::clamp<int64_t>(size - 1, 2, carry_overs_in_a_roll);
  int64_t settled = size;
  for (int64_t i = 0; i < size; ++i) {
    if (overlaps[i].bytes == 0) continue;
    const int64_t nearby = std::count_if(overlaps.begin() + std::max<int64_t>(i - neighbours, 0),
                                         overlaps.begin() + std::min(i + neighbours + 1, size),
                                         [](const Overlap& each) { return each.carries_over; });
    if (known_to_roll || nearby >= needed) {
      captions[i].text = without_first(overlaps[i].bytes, captions[i].text, as_shown);
    } else if (i + neighbours >= size) {
      settled = std::min(settled, i);
    }
  }
  for (int64_t i = size - 1; i > 0; --i) {
    const bool stayed_on_screen = overlaps[i].bytes > 0 && captions[i].text.empty();
    if (stayed_on_screen) captions[i - 1].end = or_else(captions[i].end, captions[i - 1].end);
  }
  return settled;
}

void drop_highlight_steps(std::vector<Cue>& captions, const AsShown& as_shown) {
  std::vector<size_t> places;
  for (const Cue& caption : captions) places.push_back(highlight_in(caption.text));
  if (std::count(places.begin(), places.end(), Text::npos) == static_cast<int64_t>(places.size()))
    return;
  std::vector<std::string> texts;
  for (const Cue& caption : captions) texts.push_back(with_single_spaces(as_shown(caption.text)));

  std::vector<Cue> kept;
  size_t reached = 0;
  for (size_t i = 0; i < captions.size(); ++i) {
    const bool is_pause = places[i] == Text::npos;  // which goes with the next step
    const size_t step = std::min(is_pause ? i + 1 : i, captions.size() - 1);
    if (i > 0 && texts[i - 1] == texts[i] && texts[i] == texts[step] &&
        places[step] != Text::npos && places[step] > reached) {
      kept.back().end = captions[i].end;
      if (!is_pause) reached = places[i];
    } else {
      kept.push_back(std::move(captions[i]));
      reached = is_pause ? 0 : places[i];
    }
  }
  captions = std::move(kept);
}

}  // namespace storyseg::reading
