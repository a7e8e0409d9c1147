#include "reading/caption_feed.hpp"

#include "reading/rolling.hpp"

namespace storyseg::reading {
namespace {

constexpr size_t captions_kept = 5, most_entities = 1000;

}  // namespace

std::vector<Cue> CaptionFeed::add(Text text, const Entities& entities, bool is_stray) {
  if (markup_.entities.size() > most_entities) markup_.entities.clear();
  markup_.entities.insert(entities.begin(), entities.end());
  markup_.kind = markup_of(text);
  known_to_roll_ |= has_word_times(text);
  for (Cue& caption : scan_captions(text).cues) {
    if (!is_stray || !caption.text.empty()) recent_.push_back(std::move(caption));
  }
  drop_copies(recent_);
  drop_highlight_steps(recent_, [&](Text line) { return plain_text(line, markup_); });
  given_ = std::min(given_, recent_.size());
  return settled(false);
}

std::vector<Cue> CaptionFeed::settled(bool is_last) {
  std::vector<Cue> captions = recent_, cues;
  const size_t sure =
      drop_repeats(captions, [&](Text line) { return plain_text(line, markup_); }, known_to_roll_);
  for (; given_ < (is_last ? captions.size() : sure); ++given_) {
    if (!captions[given_].text.empty())
      add_caption(std::move(captions[given_]), false, markup_, cues);
  }
  if (given_ > captions_kept) {
    recent_.erase(recent_.begin(), recent_.begin() + (given_ - captions_kept));
    given_ = captions_kept;
  }
  return cues;
}

}  // namespace storyseg::reading
