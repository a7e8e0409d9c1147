#include "text/cutter.hpp"

#include <algorithm>
#include <utility>

#include "text/clock.hpp"

namespace storyseg {
namespace {

// A block is a run of atoms, which are either cues or words. Edges has the first atom of each run,
// and then the number of atoms.
using Edges = std::vector<int64_t>;

std::vector<uint8_t> marks_with_turns(const Cues& cues) {
  std::vector<uint8_t> marks = cues.marks;
  int32_t last_named = StringIndex::absent;
  for (int64_t cue = 0; cue < cues.size(); ++cue) {
    const int32_t speaker = cues.speakers[cue];
    if (speaker == StringIndex::absent) continue;
    if (last_named != StringIndex::absent && speaker != last_named)
      marks[cue] = std::max<uint8_t>(marks[cue], turn_mark);
    last_named = speaker;
  }
  return marks;
}

// The atoms when no cue may be split.
class CueAtoms {
 public:
  CueAtoms(const Words& words, bool keep_own_starts)
      : words_(words), marks_(marks_with_turns(*words.cues)) {
    Clock clock(*words.cues);
    for (int64_t cue = 0; clock.has_times() && cue < size(); ++cue) {
      starts_.push_back(clock.start_of_cue(cue));
      ends_.push_back(clock.end_of_cue(cue));
    }
    if (keep_own_starts && has_times()) restore_starts(words.cues->starts);
  }

  int64_t size() const { return words_.cues->size(); }
  bool has_times() const { return !starts_.empty(); }
  int64_t words_before(int64_t cue) const { return words_.cue_offsets[cue]; }
  Span bytes(int64_t cue) const {
    return {words_.cues->offsets[cue], words_.cues->offsets[cue + 1] - 1};
  }
  double start(int64_t cue) { return starts_[cue]; }
  double end(int64_t cue) { return ends_[cue]; }
  uint8_t mark(int64_t cue) const { return marks_[cue]; }
  int64_t cue_of(int64_t cue) const { return cue; }

 private:
  // A corpus's blocks keep their own start, also where two share one.
  void restore_starts(const std::vector<double>& own) {
    for (int64_t cue = 0; cue < size(); ++cue) {
      if (is_known(own[cue])) starts_[cue] = own[cue];
      if (cue > 0) starts_[cue] = std::max(starts_[cue], starts_[cue - 1]);
    }
    for (int64_t cue = 0; cue < size(); ++cue) {
      ends_[cue] = std::max(ends_[cue], starts_[cue]);
      if (cue + 1 < size()) ends_[cue] = std::min(ends_[cue], starts_[cue + 1]);
    }
  }

  const Words& words_;
  std::vector<uint8_t> marks_;
  std::vector<double> starts_, ends_;
};

class WordAtoms {
 public:
  explicit WordAtoms(const Words& words)
      : words_(words),
        clock_(*words.cues),
        marks_(marks_with_turns(*words.cues)),
        cues_(words.size()) {
    for (int64_t cue = 0; cue < words.cues->size(); ++cue) {
      std::fill(cues_.begin() + words.cue_offsets[cue], cues_.begin() + words.cue_offsets[cue + 1],
                cue);
    }
  }

  int64_t size() const { return words_.size(); }
  bool has_times() const { return clock_.has_times(); }
  int64_t words_before(int64_t word) const { return word; }
  Span bytes(int64_t word) const { return words_.places[word].bytes; }
  double start(int64_t word) { return clock_.at(words_.places[word].characters.begin); }
  double end(int64_t word) { return clock_.at(words_.places[word].characters.end); }
  uint8_t mark(int64_t word) const {
    return opens_cue(word) ? marks_[cues_[word]] : uint8_t{no_mark};
  }
  int64_t cue_of(int64_t word) const { return cues_[word]; }
  bool opens_cue(int64_t word) const { return word == 0 || cues_[word] != cues_[word - 1]; }
  Spelling spelling(int64_t word) const { return words_.spellings[word]; }

 private:
  const Words& words_;
  Clock clock_;
  std::vector<uint8_t> marks_;
  std::vector<int32_t> cues_;
};

// The seconds of silence before an atom, which must not be the first.
template <class Atoms>
double pause_before(Atoms& atoms, int64_t atom) {
  if (!atoms.has_times()) return 0;
  const double silent_from = atoms.end(atom - 1);
  return atoms.start(atom) - silent_from;
}

template <class Opens>
Edges edges_where(int64_t first, int64_t end, const Opens& opens) {
  Edges edges{first};
  for (int64_t atom = first + 1; atom < end; ++atom) {
    if (opens(atom)) edges.push_back(atom);
  }
  edges.push_back(end);
  return edges;
}

// The end of the longest run from `first` that is not too long. It has one atom at least.
template <class Atoms>
int64_t furthest_end(Atoms& atoms, int64_t first, int64_t end, Longest longest) {
  const bool is_timed = atoms.has_times() && longest.seconds < Longest().seconds;
  const double deadline = is_timed ? atoms.start(first) + longest.seconds : 0;
  int64_t reach = first + 1;
  while (reach < end &&
         atoms.words_before(reach + 1) - atoms.words_before(first) <= longest.words &&
         !(is_timed && atoms.end(reach) > deadline)) {
    ++reach;
  }
  return reach;
}

// Adds cuts, each at the easiest place in reach, until no run is too long.
template <class Atoms, class Ease>
Edges split_long(Atoms& atoms, const Edges& edges, Longest longest, const Ease& ease) {
  if (!longest.is_limited()) return edges;
  Edges finer{edges.front()};
  for (size_t run = 1; run < edges.size(); ++run) {
    for (int64_t furthest;
         (furthest = furthest_end(atoms, finer.back(), edges[run], longest)) < edges[run];) {
      // Among equals the nearest wins, so plain text falls into pieces of half the maximum.
      int64_t easiest = (finer.back() + furthest + 1) / 2;
      double most = ease(easiest);
      for (int64_t atom = easiest + 1; atom <= furthest; ++atom) {
        if (const double own = ease(atom); own > most) {
          most = own;
          easiest = atom;
        }
      }
      finer.push_back(easiest);
    }
    finer.push_back(edges[run]);
  }
  return finer;
}

Edges sentence_edges(WordAtoms& words, const CuttingRecipe& recipe, Longest longest) {
  // Inside a cue, a "pause" is just the width of a space.
  const auto pause = [&](int64_t word) {
    return words.opens_cue(word) ? pause_before(words, word) : 0;
  };
  const auto ease = [&](int64_t word) {
    double bonus = words.opens_cue(word) ? recipe.cue_ease : 0;
    if (words.spelling(word - 1).has(trait::ends_clause)) bonus += recipe.comma_ease;
    return pause(word) + bonus;
  };
  const Edges sentences = edges_where(0, words.size(), [&](int64_t word) {
    const Spelling before = words.spelling(word - 1);
    return before.has(trait::ends_sentence) ||
           (before.has(trait::may_end_sentence) &&
            words.spelling(word).has(trait::opens_sentence)) ||
           words.mark(word) != no_mark || pause(word) >= recipe.break_pause;
  });
  Edges edges{0};
  for (size_t i = 1; i < sentences.size(); ++i) {
    if (sentences[i] - sentences[i - 1] > recipe.longest_sentence) {  // it counts as unpunctuated
      const Edges breaths = edges_where(sentences[i - 1], sentences[i], [&](int64_t word) {
        return pause(word) >= recipe.phrase_pause;
      });
      const Edges phrases = split_long(words, breaths, {recipe.longest_phrase}, ease);
      edges.insert(edges.end(), phrases.begin() + 1, phrases.end() - 1);
    }
    edges.push_back(sentences[i]);
  }
  return split_long(words, edges, longest, ease);
}

template <class Atoms>
Edges pause_or_length_edges(Atoms& atoms, const Cutter& cutter, Longest longest) {
  const auto pause = [&](int64_t atom) { return pause_before(atoms, atom); };
  Edges edges;
  if (cutter.where == CutAt::pauses && atoms.has_times()) {
    edges = edges_where(0, atoms.size(),
                        [&](int64_t atom) { return pause(atom) > cutter.recipe.block_pause; });
    edges = split_long(atoms, edges, {cutter.recipe.longest_pause_block}, pause);
  } else {
    const int64_t size =
        cutter.where == CutAt::pauses ? cutter.recipe.untimed_pause_block : cutter.words;
    edges = edges_where(0, atoms.size(), [&](int64_t atom) {
      return atoms.words_before(atom) / size > atoms.words_before(atom - 1) / size ||
             pause(atom) >= long_silence;
    });
  }
  return split_long(atoms, edges, longest, pause);
}

template <class Atoms>
void add_blocks(Atoms& atoms, const Edges& edges, bool numbered_as_atoms, Blocks& blocks) {
  for (size_t block = 0; block + 1 < edges.size(); ++block) {
    const int64_t first = edges[block], last = edges[block + 1] - 1;
    blocks.word_offsets.push_back(atoms.words_before(last + 1));
    blocks.bytes.push_back({atoms.bytes(first).begin, atoms.bytes(last).end});
    if (atoms.has_times()) {
      blocks.starts.push_back(atoms.start(first));
      blocks.ends.push_back(atoms.end(last));
    }
    blocks.marks.push_back(atoms.mark(first));
    blocks.speakers.push_back(blocks.words->cues->speakers[atoms.cue_of(first)]);
    blocks.numbers.push_back(numbered_as_atoms ? first : static_cast<int64_t>(block));
  }
}

}  // namespace

Blocks cut(std::shared_ptr<const Words> words, bool whole_cues, const Cutter& cutter,
           Longest longest) {
  require(cutter.words > 0 && cutter.recipe.untimed_pause_block > 0, "a block must have words");
  Blocks blocks;
  blocks.words = std::move(words);
  if (blocks.words->size() == 0) return blocks;
  const bool by_sentence = cutter.where == CutAt::sentences;
  if (whole_cues || cutter.where == CutAt::cues) {
    CueAtoms atoms(*blocks.words, whole_cues);
    const bool each_alone = by_sentence || cutter.where == CutAt::cues;
    add_blocks(atoms,
               each_alone ? edges_where(0, atoms.size(), [](int64_t) { return true; })
                          : pause_or_length_edges(atoms, cutter, longest),
               true, blocks);
  } else {
    WordAtoms atoms(*blocks.words);
    add_blocks(atoms,
               by_sentence ? sentence_edges(atoms, cutter.recipe, longest)
                           : pause_or_length_edges(atoms, cutter, longest),
               false, blocks);
  }
  return blocks;
}

}  // namespace storyseg
