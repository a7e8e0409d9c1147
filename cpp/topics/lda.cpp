#include "topics/lda.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "base/require.hpp"
#include "simd/linear.hpp"
#include "simd/topics.hpp"

namespace storyseg {
namespace {

// Outside this range, single precision cannot tell one topic's weight from another's.
constexpr double least_alpha = 1e-4, most_alpha = 1e3;

double digamma(double x) {
  double shifted = 0;
  for (; x < 10; ++x) shifted -= 1 / x;
  const double inverse2 = 1 / (x * x);
  return shifted + std::log(x) - 0.5 / x -
         inverse2 * (1.0 / 12 - inverse2 * (1.0 / 120 - inverse2 / 252));
}

// The bound is concave in alpha, and level where digamma(alpha) - digamma(K alpha) is the mean
// of E[log theta]. Bisection finds that place without Newton's risk of overshooting.
double best_alpha(double mean_log_theta, double topics) {
  double low = least_alpha, high = most_alpha;
  for (int step = 0; step < 40; ++step) {
    const double middle = std::sqrt(low * high);
    (digamma(middle) - digamma(topics * middle) < mean_log_theta ? low : high) = middle;
  }
  return low;
}

}  // namespace

Lda::Lda(Sparse counts, Dense<float> words, LdaOptions options)
    : options_(options),
      words_(std::move(words)),
      gammas_(counts.rows(), words_.columns()),
      weights_(gammas_),
      mask_(topic_mask(words_.columns())),
      expected_(std::move(counts), words_.columns()) {
  require(expected_.documents().columns == words_.rows() && gammas_.rows() > 0,
          "words must be terms x topics, and there must be a document");
  require(options.alpha >= least_alpha && options.alpha <= most_alpha,
          "alpha must lie between 0.0001 and 1000");
  require(options.word_prior >= 0 && options.word_prior <= 1e6, "the word prior is out of range");
  require(options.inner_steps >= 1, "there must be at least one inner step");
  for (int64_t row = 0; row < gammas_.rows(); ++row) {
    std::fill_n(weights_.row(row), weights_.columns(), 1.0f);  // any equal weights will do
  }
}

void Lda::limit_alpha(double ceiling) {
  require(ceiling >= least_alpha, "alpha's ceiling must be at least 0.0001");
  ceiling_ = ceiling;
}

simd::DirichletSums Lda::infer(const Execution& execution) {
  const Sparse& counts = expected_.documents();
  const std::vector<int64_t>& ranges = expected_.document_ranges();
  const int64_t stride = words_.stride();
  const auto alpha = static_cast<float>(options_.alpha);
  std::vector<simd::DirichletSums> sums(ranges.size() - 1);
  parallel_for(sums.size(), execution, [&](int64_t range) {
    for (int64_t row = ranges[range]; row < ranges[range + 1]; ++row) {
      float *gamma = gammas_.row(row), *weights = weights_.row(row);
      for (int64_t step = 1; step <= options_.inner_steps; ++step) {
        simd::expected_counts(counts.slice(row, row + 1), weights, words_.row(0), stride, nullptr,
                              gamma);
        simd::blend(gamma, 1, mask_.row(0), alpha, stride, gamma);
        simd::dirichlet_weights(gamma, mask_.row(0), stride, weights,
                                step == options_.inner_steps ? &sums[range] : nullptr);
      }
    }
  });
  simd::DirichletSums total;
  for (const simd::DirichletSums& part : sums) {
    total.log_theta += part.log_theta;
    total.entropy += part.entropy;
  }
  return total;
}

double Lda::log_word_prior(const Execution& execution) const {
  constexpr int64_t terms_per_chunk = 2048;
  std::vector<double> sums(chunk_count(words_.rows(), terms_per_chunk));
  parallel_chunks(
      words_.rows(), terms_per_chunk, execution, [&](int64_t chunk, int64_t begin, int64_t end) {
        double sum = 0;
        for (int64_t term = begin; term < end; ++term) {
          sum += simd::weighted_log_sum(mask_.row(0), words_.row(term), words_.stride());
        }
        sums[chunk] = sum;
      });
  return options_.word_prior * std::accumulate(sums.begin(), sums.end(), 0.0);
}

double Lda::step(const Execution& execution) {
  const auto topics = static_cast<double>(words_.columns());
  const auto documents = static_cast<double>(gammas_.rows());
  const double alpha = options_.alpha;
  const simd::DirichletSums sums = infer(execution);
  const double prior = documents * (std::lgamma(topics * alpha) - topics * std::lgamma(alpha)) +
                       (alpha - 1) * sums.log_theta;
  const double bound = expected_.count_by_document(weights_, words_, execution) + prior +
                       sums.entropy + log_word_prior(execution);
  expected_.update_words(weights_, words_, options_.word_prior, execution);
  if (options_.estimate_alpha && topics > 1) {
    options_.alpha = std::min(best_alpha(sums.log_theta / (documents * topics), topics), ceiling_);
  }
  return bound;
}

}  // namespace storyseg
