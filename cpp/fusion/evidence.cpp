#include "fusion/evidence.hpp"

#include "fusion/groups.hpp"

namespace storyseg {
namespace {

constexpr int64_t spelling_traits = 8, shared_traits = 3, timing_columns = 4, place_columns = 2;

// For the first `shared_traits` traits, the share of a block's words that have each. For the rest,
// whether any of its words does.
void add_spelling(const Blocks& blocks, Columns& out) {
  Dense<float> values(blocks.size(), spelling_traits);
  for (int64_t block = 0; block < blocks.size(); ++block) {
    int64_t counts[shared_traits] = {};
    uint32_t any = 0;
    for (int64_t word = blocks.word_offsets[block]; word < blocks.word_offsets[block + 1]; ++word) {
      const uint32_t traits = blocks.words->spellings[word].traits;
      for (int bit = 0; bit < shared_traits; ++bit) counts[bit] += traits >> bit & 1;
      any |= traits;
    }
    for (int bit = 0; bit < spelling_traits; ++bit) {
      values.row(block)[bit] =
          bit < shared_traits ? share(counts[bit], blocks.length(block)) : any >> bit & 1;
    }
  }
  out.add(values);
}

void add_timing(const TimingRecipe& recipe, const Blocks& blocks, Columns& out) {
  if (!blocks.has_times()) return out.skip(timing_columns);
  out.add([](int64_t) { return 1; });
  out.add([&](int64_t block) { return std::min(blocks.pause(block), recipe.short_pause); });
  out.add([&](int64_t block) {
    return std::log(static_cast<float>(1 + std::min(blocks.pause(block), recipe.long_pause)));
  });
  out.add([&](int64_t block) {
    const double pace = (blocks.ends[block] - blocks.starts[block] + recipe.extra_seconds) /
                        (blocks.length(block) + recipe.extra_words);
    return std::log(static_cast<float>(
        std::min(std::max(pace / recipe.usual_pace, recipe.fastest), recipe.slowest)));
  });
}

void add_marks(const Blocks& blocks, Columns& out) {
  for (Mark mark : {paragraph_mark, turn_mark, story_mark})
    out.add([&](int64_t block) { return blocks.marks[block] >= mark; });
}

// How near each gap is to the start of the programme, and to its end.
void add_place(const TalkRecipe& recipe, const Blocks& blocks, Columns& out) {
  const auto nearness = [&](int64_t words) {
    return 1 - std::sqrt(std::sqrt(std::min(words / recipe.furthest_end, 1.0f)));
  };
  const auto [words_before, goes_on] = blocks.surroundings;
  out.add([&, before = words_before](int64_t block) {
    return 2 * nearness(before + blocks.word_offsets[block]);
  });
  if (goes_on) return out.skip(1);
  out.add([&](int64_t block) {
    return 2 * nearness(blocks.word_offsets.back() - blocks.word_offsets[block]);
  });
}

}  // namespace

std::vector<std::pair<std::string, int64_t>> evidence_groups(const EvidenceRecipe& recipe) {
  const bool has_talk = recipe.talk.has_value();
  return {{"cohesion", cohesion_size(recipe.cohesion)},
          {"meaning", meaning_size(recipe.meaning)},
          {"spelling", spelling_traits},
          {"timing", timing_columns},
          {"marks", story_mark},
          {"turns", has_talk ? turn_columns : 0},
          {"speakers", has_talk ? speaker_columns : 0},
          {"place", has_talk ? place_columns : 0}};
}

Evidence::Evidence(EvidenceRecipe recipe, std::shared_ptr<const StringIndex> vocabulary,
                   ByteTable vectors)
    : recipe_(std::move(recipe)), vocabulary_(std::move(vocabulary)), vectors_(std::move(vectors)) {
  require(vocabulary_ && vocabulary_->size() <= vectors_.rows(), "each term must have a vector");
  require(recipe_.meaning.surroundings >= 0, "the surroundings must not be negative");
  require(!recipe_.talk || recipe_.talk->longest >= 0, "a length must not be negative");
}

int64_t Evidence::size() const {
  int64_t total = 0;
  for (const auto& [name, columns] : evidence_groups(recipe_)) total += columns;
  return total;
}

Dense<float> Evidence::gather(const Blocks& blocks, const Terms& terms, int64_t spare,
                              const Poll& poll) const {
  require(terms.counts.rows() == blocks.size(), "the terms must be those of these blocks");
  Dense<float> evidence(blocks.size(), size() + spare);
  Columns out(evidence);
  add_cohesion(recipe_.cohesion, blocks, terms, terms.tf_idf(recipe_.rarity_reach), poll, out);
  add_meaning(recipe_.meaning, terms, *vocabulary_, vectors_, poll, out);
  add_spelling(blocks, out);
  add_timing(recipe_.timing, blocks, out);
  add_marks(blocks, out);
  if (recipe_.talk) {
    add_turns(*recipe_.talk, blocks, out);
    add_speakers(*recipe_.talk, blocks, out);
    add_place(*recipe_.talk, blocks, out);
  }
  return evidence;
}

}  // namespace storyseg
