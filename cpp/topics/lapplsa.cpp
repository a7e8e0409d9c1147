#include "topics/lapplsa.hpp"

#include <algorithm>
#include <cmath>
#include <thread>
#include <utility>

#include "base/require.hpp"
#include "graph/runs.hpp"
#include "simd/linear.hpp"
#include "simd/products.hpp"
#include "simd/topics.hpp"

namespace storyseg {

LapPlsa::LapPlsa(Sparse counts, Dense<float> mixtures, Dense<float> words, Sparse graph,
                 Regulariser regulariser)
    : Plsa(std::move(counts), std::move(mixtures), std::move(words)),
      graph_(std::move(graph)),
      regulariser_(regulariser),
      degrees_(graph_.row_sums()),
      mask_(topic_mask(this->words().columns())),
      zeros_(1, mask_.columns()) {
  check_graph(graph_, this->mixtures().rows());
  require_symmetric(graph_);
  require(std::isfinite(regulariser.strength) && regulariser.strength >= 0,
          "the regularisation weight must not be negative");
  require(regulariser.step_size > 0 && regulariser.first_stride >= 1 &&
              regulariser.step_size * regulariser.first_stride <= 1,
          "the step size must be above 0 and at most 1");
  for (float degree : degrees_) {
    rates_.push_back(degree > simd::probability_floor ? regulariser.step_size / degree : 0);
  }
  runs_ = closed_runs(graph_);
  for (size_t run = 0; run + 1 < runs_.size(); ++run) {
    for (int64_t at = graph_.offsets[runs_[run]]; at < graph_.offsets[runs_[run + 1]]; ++at) {
      graph_.indices[at] -= static_cast<int32_t>(runs_[run]);
    }
    dense_edges_.push_back(dense_edges(run));
  }
}

std::vector<float> LapPlsa::dense_edges(int64_t run) const {
  const int64_t begin = runs_[run], size = runs_[run + 1] - begin;
  if (2 * (graph_.offsets[begin + size] - graph_.offsets[begin]) < size * size) return {};
  std::vector<float> edges(size * size);
  for (int64_t row = 0; row < size; ++row) {
    for (int64_t at = graph_.offsets[begin + row]; at < graph_.offsets[begin + row + 1]; ++at) {
      edges[row * size + graph_.indices[at]] += graph_.values[at];
    }
  }
  return edges;
}

LapPlsa::Score LapPlsa::score_and_smooth(int64_t run, const Dense<float>& expected,
                                         const float* mixtures, Dense<float>& next) const {
  const int64_t begin = runs_[run], size = next.rows(), stride = next.stride();
  if (const std::vector<float>& edges = dense_edges_[run]; edges.empty()) {
    simd::sparse_times_dense(graph_.slice(begin, begin + size), mixtures, stride, next.row(0));
  } else {
    simd::affine_rows(edges.data(), size, size, size, mixtures, zeros_.row(0), stride, next.row(0));
  }
  const simd::SmoothingSums sums = simd::smooth_rows(
      mixtures, expected.row(begin), &degrees_[begin], &rates_[begin], size, stride, next.row(0));
  return {sums.fit, regulariser_.strength * sums.roughness};
}

LapPlsa::Score LapPlsa::score_of_kept(int64_t run, const Dense<float>& expected,
                                      const float* mixtures, Dense<float>& scratch) const {
  if (outcomes_.empty()) return score_and_smooth(run, expected, mixtures, scratch);
  const int64_t begin = runs_[run];
  const simd::SmoothingSums sums =
      simd::smooth_rows(mixtures, expected.row(begin), &degrees_[begin], &rates_[begin],
                        scratch.rows(), scratch.stride(), scratch.row(0));
  return {sums.fit, outcomes_[run].new_penalty};
}

LapPlsa::Outcome LapPlsa::update_run(int64_t run, const Dense<float>& expected,
                                     Dense<float>& mixtures, const Poll& poll) const {
  const int64_t begin = runs_[run], size = runs_[run + 1] - begin, stride = mixtures.stride();
  const int64_t topics = mixtures.columns();
  Dense<float> best(size, topics), trial(size, topics), next(size, topics);
  const Score old = score_of_kept(run, expected, mixtures.row(begin), next);

  std::copy_n(mixtures.row(begin), size * stride, best.row(0));
  simd::normalise_rows(expected.row(begin), size, stride, mask_.row(0), best.row(0));
  Score best_score = score_and_smooth(run, expected, best.row(0), trial);
  int64_t length = regulariser_.first_stride;
  const auto lengthen = [&](float by) {  // the step from `best` to `trial`
    if (by != 1) simd::blend(best.row(0), 1 - by, trial.row(0), by, size * stride, trial.row(0));
  };
  lengthen(length);
  for (int64_t step = 0; step < regulariser_.max_steps && size > 1;) {
    poll();
    const Score score = score_and_smooth(run, expected, trial.row(0), next);
    if (!(score.total() > best_score.total())) {
      if ((length /= 2) == 0) break;
      lengthen(0.5f);
      continue;
    }
    best_score = score;
    std::swap(best, trial);
    std::swap(trial, next);
    lengthen(length);
    step += length;
  }
  const bool accepted = best_score.total() >= old.total();
  if (accepted) std::copy_n(best.row(0), size * stride, mixtures.row(begin));
  return {old.penalty, accepted ? best_score.penalty : old.penalty, accepted};
}

double LapPlsa::update_mixtures(const Dense<float>& expected, Dense<float>& mixtures,
                                const Execution& execution) {
  // One run may be the whole graph, so the caller's thread polls inside a long one too.
  constexpr int64_t long_run = 1024;
  const std::thread::id caller = std::this_thread::get_id();
  const Poll never = [] {};
  std::vector<Outcome> outcomes(runs_.size() - 1);
  parallel_for(outcomes.size(), execution, [&](int64_t run) {
    const bool polls =
        runs_[run + 1] - runs_[run] > long_run && std::this_thread::get_id() == caller;
    outcomes[run] = update_run(run, expected, mixtures, polls ? execution.poll : never);
  });
  double penalty = 0;
  accepted_runs_ = 0;
  for (const Outcome& outcome : outcomes) {
    penalty += outcome.old_penalty;
    accepted_runs_ += outcome.accepted;
  }
  outcomes_ = std::move(outcomes);
  return penalty;
}

}  // namespace storyseg
