#include "fusion/groups.hpp"

namespace storyseg {
namespace {

struct Turn {
  int64_t first, end;  // blocks
  int64_t words, questions;
  int32_t speaker;  // 0 if it has no name
};

bool asks(const Blocks& blocks, int64_t block) {
  return blocks.length(block) > 0 &&
         blocks.words->spellings[blocks.word_offsets[block + 1] - 1].has(trait::question);
}

std::vector<Turn> turns_of(const Blocks& blocks) {
  std::vector<Turn> turns;
  for (int64_t block = 0; block < blocks.size(); ++block) {
    if (block == 0 || blocks.marks[block] >= turn_mark)
      turns.push_back({block, block, 0, 0, blocks.speakers[block] + 1});
    Turn& turn = turns.back();
    turn.end = block + 1;
    turn.words += blocks.length(block);
    if (asks(blocks, block)) ++turn.questions;
  }
  return turns;
}

// Maps a number of words to the range 0 to 1 on a log scale, where 1 is the recipe's `longest`.
class Extent {
 public:
  explicit Extent(const TalkRecipe& recipe)
      : unit_(recipe.word_unit), most_(recipe.longest), scale_(1 / std::log(1 + most_ / unit_)) {}
  float operator()(int64_t words) const {
    return std::log(1 + std::min<float>(words, most_) / unit_) * scale_;
  }

 private:
  float unit_, most_, scale_;
};

// What each speaker has said in a window of turns.
class Tallies {
 public:
  struct Tally {
    int64_t words = 0, turns = 0, blocks = 0, questions = 0;
  };

  explicit Tallies(int32_t speakers) : by_speaker_(speakers + 1) {}
  const Tally& operator[](int32_t speaker) const { return by_speaker_[speaker]; }
  const Tally& all() const { return all_; }

  void add(const Turn& turn, int sign) {
    for (Tally* tally : {&by_speaker_[turn.speaker], &all_}) {
      tally->words += sign * turn.words;
      tally->turns += sign;
      tally->blocks += sign * (turn.end - turn.first);
      tally->questions += sign * turn.questions;
    }
  }

 private:
  std::vector<Tally> by_speaker_;
  Tally all_;
};

// For each turn, the words that others have said since its speaker last spoke. With reverse
// iterators, it is the words until they next speak.
template <class Iterator>
std::vector<int64_t> silences(Iterator turn, Iterator end, int32_t speakers) {
  std::vector<int64_t> gaps, spoke_at(speakers + 1, -(int64_t{1} << 40));
  for (int64_t words = 0; turn != end; ++turn) {
    gaps.push_back(words - spoke_at[turn->speaker]);
    words += turn->words;
    spoke_at[turn->speaker] = words;
  }
  return gaps;
}

}  // namespace

void add_turns(const TalkRecipe& recipe, const Blocks& blocks, Columns& out) {
  const std::vector<Turn> turns = turns_of(blocks);
  if (turns.size() < 2) return out.skip(turn_columns);
  const Extent extent(recipe);
  Dense<float> values(blocks.size(), turn_columns);
  for (size_t i = 0; i < turns.size(); ++i) {
    const Turn& turn = turns[i];
    const float before = i > 0 ? extent(turns[i - 1].words) : 0, own = extent(turn.words),
                after = i + 1 < turns.size() ? extent(turns[i + 1].words) : 0;
    for (int64_t block = turn.first; block < turn.end; ++block) {
      const float said = extent(blocks.word_offsets[block] - blocks.word_offsets[turn.first]);
      const float to_say = extent(blocks.word_offsets[turn.end] - blocks.word_offsets[block]);
      const std::array<float, turn_columns> row{
          before, own, after, said, to_say, static_cast<float>(turn.questions > 0)};
      std::copy(row.begin(), row.end(), values.row(block));
    }
  }
  out.add(values);
}

void add_speakers(const TalkRecipe& recipe, const Blocks& blocks, Columns& out) {
  const int32_t speakers = blocks.words->cues->names.size();
  if (speakers < 2) return out.skip(speaker_columns);
  const std::vector<Turn> turns = turns_of(blocks);
  const std::vector<int64_t> since = silences(turns.begin(), turns.end(), speakers),
                             until = silences(turns.rbegin(), turns.rend(), speakers);
  const Extent extent(recipe);
  const auto place = [&](int64_t block) { return blocks.word_offsets[block]; };
  Dense<float> values(blocks.size(), speaker_columns);
  Tallies nearby(speakers);
  for (size_t i = 0, first = 0, end = 0; i < turns.size(); ++i) {
    const Turn& turn = turns[i];
    while (end < turns.size() && place(turns[end].first) <= place(turn.end) + recipe.longest)
      nearby.add(turns[end++], 1);
    while (place(turns[first].end) + recipe.longest < place(turn.first))
      nearby.add(turns[first++], -1);
    const Tallies::Tally &own = nearby[turn.speaker], &all = nearby.all();
    const std::array<float, speaker_columns> row{1,
                                                 share(own.words, all.words),
                                                 share(own.turns, all.turns),
                                                 share(own.questions, all.questions),
                                                 share(own.questions, own.blocks),
                                                 extent(since[i]),
                                                 extent(until[turns.size() - 1 - i])};
    for (int64_t block = turn.first; block < turn.end && turn.speaker > 0; ++block)
      std::copy(row.begin(), row.end(), values.row(block));
  }
  out.add(values);
}

}  // namespace storyseg
