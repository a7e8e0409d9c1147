#include "pipeline/pipeline.hpp"

#include <cmath>
#include <utility>

#include "search/counted.hpp"
#include "text/tracer.hpp"
#include "titles/wording.hpp"

namespace storyseg {
namespace {

// The model's own cutter, and then finer ones for when its blocks cannot meet the limits.
std::vector<Cutter> cutters_to_try(const Cutter& own, bool whole_cues, Longest longest) {
  if (whole_cues && (own.where == CutAt::pauses || own.where == CutAt::every_few_words))
    return {own, {CutAt::cues, 1, own.recipe}};
  if (whole_cues || !longest.is_limited()) return {own};
  return {own, {CutAt::every_few_words, 4, own.recipe}, {CutAt::every_few_words, 1, own.recipe}};
}

}  // namespace

double confidence_at(const Scores& scores, int64_t first) {
  if (scores.confidences.empty()) return NAN;
  return first == 0 ? 1 : std::rint(scores.confidences[first] * 1000) / 1000;
}

std::shared_ptr<Blocks> Pipeline::as_blocks(std::shared_ptr<const Cues> cues) const {
  const auto words = std::make_shared<const Words>(std::move(cues));
  return std::make_shared<Blocks>(cut(words, true, {CutAt::cues, 1, cutter.recipe}));
}

Analysis Pipeline::analyse(std::shared_ptr<const Cues> cues, bool whole_cues,
                           const Request& request, const Poll& poll) const {
  const auto words = std::make_shared<const Words>(std::move(cues));
  std::optional<NoPartition> failure;
  for (const Cutter& each : cutters_to_try(cutter, whole_cues, request.longest)) {
    Analysis found{std::make_shared<Blocks>(cut(words, whole_cues, each, request.longest)),
                   {},
                   {},
                   penalty,
                   {}};
    if (words->size() == 0) return found;
    try {
      check_possible(*found.blocks, request, longest_span);
      found.terms = std::make_shared<Terms>(analyzer->count(*found.blocks));
      found.scores = scorer->score(found.blocks, found.terms, poll);
      for (int64_t gap = 1; gap < static_cast<int64_t>(found.scores.confidences.size()); ++gap) {
        if (found.blocks->follows_silence(gap)) found.scores.confidences[gap] = 1;
      }
      found.edges =
          request.stories && found.scores.balance
              ? counted_stories(found.scores, *found.blocks, request, longest_span, penalty, poll)
              : Search(found.scores, *found.blocks, request, longest_span)
                    .boundaries(penalty, poll);
    } catch (const NoPartition& error) {
      if (!failure) failure = error;
      continue;
    }
    found.edges.insert(found.edges.begin(), 0);
    found.edges.push_back(found.blocks->size());
    if (title_analyzer != analyzer)
      found.terms = std::make_shared<Terms>(title_analyzer->count(*found.blocks));
    return found;
  }
  throw *failure;
}

Analysis Pipeline::adopt(std::shared_ptr<const Cues> cues,
                         const std::vector<int64_t>& boundaries) const {
  const auto blocks = as_blocks(std::move(cues));
  Analysis found{blocks, {}, {}, penalty, {}};
  if (blocks->size() == 0) return found;
  found.terms = std::make_shared<Terms>(title_analyzer->count(*blocks));
  found.edges.push_back(0);
  for (int64_t boundary : boundaries) {
    require(boundary > found.edges.back() && boundary < blocks->size(),
            "boundaries must be rising block indices");
    found.edges.push_back(boundary);
  }
  found.edges.push_back(blocks->size());
  return found;
}

std::vector<Story> Pipeline::describe(const Analysis& analysis, Text written) const {
  if (analysis.edges.empty()) return {};
  const Blocks& blocks = *analysis.blocks;
  std::vector<Naming> namings =
      title_model ? name_stories(blocks, *analysis.terms, analysis.edges, *title_model)
                  : std::vector<Naming>(analysis.edges.size() - 1);
  std::vector<Story> stories;
  stories.reserve(namings.size());
  Tracer tracer(*blocks.words, written);
  for (size_t i = 0; i < namings.size(); ++i) {
    const int64_t first = analysis.edges[i], end = analysis.edges[i + 1];
    const bool is_other = analysis.scores.is_other(blocks, first, end);
    if (title_model && is_other &&
        is_selling(*blocks.words, blocks.word_offsets[first], blocks.word_offsets[end]))
      namings[i].title.insert(0, namings[i].title.empty() ? "Advert" : "Advert: ");
    stories.push_back({blocks.numbers[first], blocks.word_offsets[first],
                       blocks.word_offsets[end] - blocks.word_offsets[first],
                       blocks.has_times() ? blocks.starts[first] : no_time,
                       blocks.has_times() ? blocks.ends[end - 1] : no_time,
                       confidence_at(analysis.scores, first), is_other, std::move(namings[i]),
                       blocks.text(first, end),
                       tracer.characters_of(blocks.word_offsets[first], blocks.word_offsets[end])});
  }
  return stories;
}

}  // namespace storyseg
