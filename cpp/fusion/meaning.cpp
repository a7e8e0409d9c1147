#include "fusion/groups.hpp"
#include "graph/windows.hpp"
#include "search/margins.hpp"
#include "search/vector_cost.hpp"
#include "simd/linear.hpp"
#include "simd/products.hpp"

namespace storyseg {
namespace {

// Each block's sum of term vectors.
struct VectorSums {
  Dense<float> sums;
  std::vector<int64_t> offsets{0};  // the terms with a vector before each block, and in all

  VectorSums(const Terms& terms, const StringIndex& vocabulary, const ByteTable& vectors)
      : sums(terms.counts.rows(), vectors.columns()) {
    const std::vector<int32_t> numbers = terms.numbers_in(vocabulary);
    std::vector<int32_t> rows(terms.tokens.size() + 1);
    for (int64_t block = 0; block < sums.rows(); ++block) {
      int64_t end = offsets.back();
      for (int64_t token = terms.token_offsets[block]; token < terms.token_offsets[block + 1];
           ++token) {
        // Branch-free for speed: every row is written, and the next overwrites an absent one.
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

// Each block's vector minus what the blocks around it share. In a show on sport, that removes
// "sport" and leaves what tells its stories apart.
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

}  // namespace

int64_t meaning_size(const MeaningRecipe& recipe) {
  return recipe.penalties.size() + recipe.widths.size() + recipe.distinct_widths.size() + 2;
}

void add_meaning(const MeaningRecipe& recipe, const Terms& terms, const StringIndex& vocabulary,
                 const ByteTable& vectors, const Poll& poll, Columns& out) {
  const VectorSums blocks(terms, vocabulary, vectors);
  if (blocks.offsets.back() <= recipe.least_coverage * terms.tokens.size()) {
    return out.skip(meaning_size(recipe));  // the few known terms are accidental matches
  }
  const Dense<float> distinct = less_surroundings(recipe, blocks);
  if (!recipe.penalties.empty()) {
    const Dense<double> margins = direction_margins(recipe, distinct, blocks, poll);
    for (int64_t i = 0; i < margins.rows(); ++i) {
      out.add([&](int64_t block) {
        return recipe.margin_scale * arcsinh(margins.row(i)[block] + recipe.penalties[i]);
      });
    }
  }
  const auto scaled = [&](float cosine) { return recipe.cosine_scale * cosine; };
  if (!recipe.widths.empty()) out.add(window_cosines(blocks.sums, recipe.widths), scaled);
  if (!recipe.distinct_widths.empty())
    out.add(window_cosines(distinct, recipe.distinct_widths), scaled);
  out.add([&](int64_t block) { return share(blocks.known(block), terms.tokens_in(block)); });
  out.add([&](int64_t block) {
    return std::log(1 + length_of(blocks.sums, block) / recipe.length_unit);
  });
}

}  // namespace storyseg
