// LDA by variational EM (Blei et al. 2003), with a symmetric alpha that is estimated too.
#pragma once

#include <cmath>

#include "simd/topics.hpp"
#include "topics/plsa.hpp"

namespace storyseg {

struct LdaOptions {
  double alpha;         // the starting value
  bool estimate_alpha;  // if false, alpha keeps its starting value
  float word_prior;     // added to each term's count in each topic, so that none is impossible
  int64_t inner_steps;  // updates of a document's gamma in one iteration
};

// Each document's gamma carries over between iterations, so every update raises the same bound.
class Lda {
 public:
  // words: terms x topics.
  Lda(Sparse counts, Dense<float> words, LdaOptions options);

  // One iteration. Returns the bound, with the words' log prior, just before the M-step.
  double step(const Execution& execution);

  // Caps the estimate of alpha in all later steps.
  void limit_alpha(double ceiling);

  double alpha() const { return options_.alpha; }
  const Dense<float>& gammas() const { return gammas_; }
  const Dense<float>& words() const { return words_; }

 private:
  simd::DirichletSums infer(const Execution& execution);
  double log_word_prior(const Execution& execution) const;

  LdaOptions options_;
  double ceiling_ = INFINITY;
  Dense<float> words_, gammas_, weights_, mask_;  // weights_ is exp E[log theta]
  ExpectedCounts expected_;
};

}  // namespace storyseg
