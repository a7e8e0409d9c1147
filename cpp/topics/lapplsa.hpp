// LapPLSA by generalized EM (Eqs. 9 and 10 of Chen et al., with the M-step of Cai et al. 2008).
#pragma once

#include <vector>

#include "topics/plsa.hpp"

namespace storyseg {

struct Regulariser {
  double strength;    // lambda of Eq. 9
  float step_size;    // gamma: how far one smoothing step moves towards the neighbours' mean
  int64_t max_steps;  // of smoothing, in one M-step
  // The first smoothing steps are this many times as long, and count as that many steps. A step
  // that gains nothing is halved.
  int64_t first_stride = 1;
};

// The M-step takes PLSA's P(z|d), smooths it while the expected objective rises, and keeps the
// old P(z|d) if that is still better, so the objective never falls.
//
// The objective is a sum over runs of documents that no edge leaves (the stories, in Eq. 8), so
// each run is smoothed and accepted on its own: it stays in cache, and runs go in parallel.
class LapPlsa : public Plsa {
 public:
  // The graph must be symmetric.
  LapPlsa(Sparse counts, Dense<float> mixtures, Dense<float> words, Sparse graph,
          Regulariser regulariser);

  // How many runs took new mixtures in the last step. 0 means that training has stalled, not that
  // it has converged.
  int64_t accepted_runs() const { return accepted_runs_; }

 private:
  struct Score {
    double fit, penalty;
    double total() const { return fit - penalty; }
  };
  struct Outcome {
    double old_penalty, new_penalty;
    bool accepted;
  };

  double update_mixtures(const Dense<float>& expected, Dense<float>& mixtures,
                         const Execution& execution) override;
  Outcome update_run(int64_t run, const Dense<float>& expected, Dense<float>& mixtures,
                     const Poll& poll) const;
  // The run's graph as a full matrix if at least half of its pairs are joined, or else nothing.
  std::vector<float> dense_edges(int64_t run) const;
  // Scores the run's `mixtures`, and leaves them in `next` as one more step would smooth them.
  Score score_and_smooth(int64_t run, const Dense<float>& expected, const float* mixtures,
                         Dense<float>& next) const;
  // The score of the mixtures that the last step left. Their penalty is known, which saves a matrix
  // product.
  Score score_of_kept(int64_t run, const Dense<float>& expected, const float* mixtures,
                      Dense<float>& scratch) const;

  Sparse graph_;  // columns count from the first row of their run
  Regulariser regulariser_;
  std::vector<int64_t> runs_;                    // edges of the runs
  std::vector<std::vector<float>> dense_edges_;  // by run
  std::vector<float> degrees_;
  std::vector<float> rates_;  // the step size over the degree; 0 for a document without edges
  Dense<float> mask_, zeros_;
  std::vector<Outcome> outcomes_;  // of each run in the last step
  int64_t accepted_runs_ = 0;
};

}  // namespace storyseg
