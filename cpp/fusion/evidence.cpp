#include "fusion/evidence.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "graph/windows.hpp"
#include "search/bayes_cost.hpp"
#include "search/margins.hpp"
#include "search/vector_cost.hpp"
#include "simd/linear.hpp"
#include "simd/products.hpp"
#include "text/recurrence.hpp"

namespace storyseg {
namespace {

constexpr int64_t spelling_traits = 8, shared_traits = 3, timing_columns = 4;

// Fills a matrix from left to right.
class Columns {
 public:
  explicit Columns(Dense<float>& matrix) : matrix_(matrix) {}

  template <class Value>
  void add(const Value& of_block) {
    for (int64_t block = 0; block < matrix_.rows(); ++block)
      matrix_.row(block)[next_] = static_cast<float>(of_block(block));
    ++next_;
  }

  template <class Transform>
  void add(const Dense<float>& values, const Transform& transformed) {
    for (int64_t block = 0; block < matrix_.rows(); ++block) {
      std::transform(values.row(block), values.row(block) + values.columns(),
                     matrix_.row(block) + next_, transformed);
    }
    next_ += values.columns();
  }

  void skip(int64_t count) { next_ += count; }

 private:
  Dense<float>& matrix_;
  int64_t next_ = 0;
};

// Twice as fast as std::asinh, and as good where only absolute errors matter.
float arcsinh(float x) { return std::copysign(std::log(std::abs(x) + std::sqrt(x * x + 1)), x); }

float share(int64_t part, int64_t whole) {
  return static_cast<float>(part) / std::max<int64_t>(whole, 1);
}

int64_t tokens_in(const Terms& terms, int64_t block) {
  return terms.token_offsets[block + 1] - terms.token_offsets[block];
}

int64_t cohesion_size(const CohesionRecipe& recipe) {
  const auto classes = static_cast<int64_t>(recipe.distances.size()) + 1;
  return recipe.priors.size() + recipe.widths.size() + classes * classes + 3;
}

// From repetition alone, so it works in any language.
void add_cohesion(const EvidenceRecipe& whole, const Blocks& blocks, const Terms& terms,
                  const Poll& poll, Columns& out) {
  const CohesionRecipe& recipe = whole.cohesion;
  for (const auto& [alpha, mass, penalty] : recipe.priors) {
    const Dense<double> margins =
        cut_margins(*bayes_cost(terms.counts, alpha, mass), {penalty}, recipe.horizon, poll);
    out.add([&](int64_t block) {
      return recipe.margin_scale * arcsinh(margins.row(0)[block] / recipe.margin_unit);
    });
  }
  const Sparse weighted = terms.tf_idf(whole.rarity_reach);
  out.add(window_cosines(weighted, recipe.widths), [&](float cosine) {
    return recipe.cosine_scale * std::sqrt(std::max(cosine, 0.0f)) + recipe.cosine_shift;
  });
  out.add(recurrence_shares(weighted, recipe.distances),
          [](float part) { return std::sqrt(part); });
  out.add(
      [&](int64_t block) { return std::log(1.0f + blocks.length(block)) + recipe.words_shift; });
  out.add(
      [&](int64_t block) { return std::log(1.0f + tokens_in(terms, block)) + recipe.terms_shift; });
  out.add([&](int64_t block) {
    const uint8_t* noise = blocks.words->noise.data() + blocks.word_offsets[block];
    return share(std::accumulate(noise, noise + blocks.length(block), 0), blocks.length(block));
  });
}

// Each block's sum of term vectors.
struct VectorSums {
  Dense<float> sums;
  std::vector<int64_t> offsets{0};  // the terms with a vector before each block, and in all

  VectorSums(const Terms& terms, const StringIndex& vocabulary, const Dense<int8_t>& vectors)
      : sums(terms.counts.rows(), vectors.columns()) {
    const std::vector<int32_t> numbers = terms.numbers_in(vocabulary);
    std::vector<int32_t> rows(terms.tokens.size() + 1);
    for (int64_t block = 0; block < sums.rows(); ++block) {
      int64_t end = offsets.back();
      for (int64_t token = terms.token_offsets[block]; token < terms.token_offsets[block + 1];
           ++token) {
        rows[end] = numbers[terms.tokens[token]];
        end += rows[end] != StringIndex::absent;
      }
      offsets.push_back(end);
    }
    simd::sum_byte_rows(vectors.row(0), vectors.stride(), rows.data(), offsets.data(), sums.rows(),
                        sums.row(0));
  }

  int64_t known(int64_t block) const { return offsets[block + 1] - offsets[block]; }
};

float length_of(const Dense<float>& vectors, int64_t row) {
  float square;
  simd::dot_rows(vectors.row(row), 1, vectors.stride(), vectors.row(row), &square);
  return std::sqrt(square);
}

// Without what the blocks around have in common: in a show on sport, that all of it is sport.
Dense<float> less_surroundings(const MeaningRecipe& recipe, const VectorSums& blocks) {
  const int64_t size = blocks.sums.rows(), stride = blocks.sums.stride();
  // The sums are whole numbers, so taking one out again leaves no rounding behind.
  Dense<float> distinct(size, blocks.sums.columns()), around(1, blocks.sums.columns());
  int64_t first = 0, end = 0;
  for (int64_t block = 0; block < size; ++block) {
    for (; end < size && end - block <= recipe.surroundings; ++end)
      simd::blend(around.row(0), 1, blocks.sums.row(end), 1, stride, around.row(0));
    for (; block - first > recipe.surroundings; ++first)
      simd::blend(around.row(0), 1, blocks.sums.row(first), -1, stride, around.row(0));
    const float own_share =
        blocks.known(block) / (blocks.offsets[end] - blocks.offsets[first] + recipe.own_terms);
    simd::blend(blocks.sums.row(block), 1, around.row(0), -own_share, stride, distinct.row(block));
  }
  return distinct;
}

// What the DP would gain by a cut, where a story's cost is minus the length of its sum.
Dense<double> direction_margins(const MeaningRecipe& recipe, const Dense<float>& distinct,
                                const VectorSums& blocks, const Poll& poll) {
  Dense<double> directions(distinct.rows(), distinct.columns());
  std::vector<double> weights(distinct.rows());
  for (int64_t block = 0; block < distinct.rows(); ++block) {
    std::copy_n(distinct.row(block), distinct.columns(), directions.row(block));
    weights[block] = std::sqrt(blocks.known(block)) / std::max(length_of(distinct, block), 1e-12f);
  }
  return cut_margins(*vector_cost(Geometry::norm, std::move(directions), weights), recipe.penalties,
                     recipe.horizon, poll);
}

int64_t meaning_size(const MeaningRecipe& recipe) {
  return recipe.penalties.size() + recipe.widths.size() + recipe.distinct_widths.size() + 2;
}

void add_meaning(const MeaningRecipe& recipe, const VectorSums& blocks, const Terms& terms,
                 const Poll& poll, Columns& out) {
  if (blocks.offsets.back() <= recipe.least_coverage * terms.tokens.size()) {
    return out.skip(meaning_size(recipe));  // another language, with chance matches
  }
  const Dense<float> distinct = less_surroundings(recipe, blocks);
  const Dense<double> margins = direction_margins(recipe, distinct, blocks, poll);
  for (int64_t i = 0; i < margins.rows(); ++i) {
    out.add([&](int64_t block) {
      return recipe.margin_scale * arcsinh(margins.row(i)[block] + recipe.penalties[i]);
    });
  }
  const auto scaled = [&](float cosine) { return recipe.cosine_scale * cosine; };
  out.add(window_cosines(blocks.sums, recipe.widths), scaled);
  out.add(window_cosines(distinct, recipe.distinct_widths), scaled);
  out.add([&](int64_t block) { return share(blocks.known(block), tokens_in(terms, block)); });
  out.add([&](int64_t block) {
    return std::log(1 + length_of(blocks.sums, block) / recipe.length_unit);
  });
}

// The share of the words with each of the first traits, and whether any has each of the others.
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
  out.add(values, [](float value) { return value; });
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

}  // namespace

std::vector<std::pair<std::string, int64_t>> evidence_groups(const EvidenceRecipe& recipe) {
  return {{"cohesion", cohesion_size(recipe.cohesion)},
          {"meaning", meaning_size(recipe.meaning)},
          {"spelling", spelling_traits},
          {"timing", timing_columns},
          {"marks", story_mark}};
}

Evidence::Evidence(EvidenceRecipe recipe, std::shared_ptr<const StringIndex> vocabulary,
                   Dense<int8_t> vectors)
    : recipe_(std::move(recipe)), vocabulary_(std::move(vocabulary)), vectors_(std::move(vectors)) {
  require(vocabulary_ && vocabulary_->size() <= vectors_.rows(), "each term must have a vector");
  require(recipe_.meaning.surroundings >= 0, "the surroundings must not be negative");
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
  add_cohesion(recipe_, blocks, terms, poll, out);
  add_meaning(recipe_.meaning, VectorSums(terms, *vocabulary_, vectors_), terms, poll, out);
  add_spelling(blocks, out);
  add_timing(recipe_.timing, blocks, out);
  add_marks(blocks, out);
  return evidence;
}

}  // namespace storyseg
