// Tags, entities, voices and word times inside a caption.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "reading/recording.hpp"

namespace storyseg::reading {

// What each entity of one file, such as "&amp;", stands for.
using Entities = std::map<std::string, std::string, std::less<>>;

// How one file marks its text up.
struct Markup {
  enum Kind {
    entities_alone,
    loose,  // SRT and tables: only the tags that captions use, and SubStation's codes
    webvtt
  } kind;
  Entities entities;
};

bool has_markup(Text text);
bool has_word_times(Text text);

std::string without_markup(Text text, const Markup& markup);

// Like without_markup, but text that had markup also has its runs of spaces collapsed.
std::string plain_text(Text text, const Markup& markup);

// Appends a caption to `cues` without its markup: as one cue, or one for each voice and timed word.
void add_caption(Cue caption, bool is_last, const Markup& markup, std::vector<Cue>& cues);

}  // namespace storyseg::reading
