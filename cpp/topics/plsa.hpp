// PLSA by EM (Eqs. 3 to 5 of Chen et al.). The posterior P(z|d,w) is never stored.
#pragma once

#include <vector>

#include "base/dense.hpp"
#include "base/parallel.hpp"
#include "base/sparse.hpp"
#include "topics/term_tiles.hpp"

namespace storyseg {

// One row: 1 for each topic and 0 for the padding.
Dense<float> topic_mask(int64_t topics);

// The E-step, and the M-step for P(w|z), which PLSA, LapPLSA and LDA share.
class ExpectedCounts {
 public:
  // counts: documents x terms.
  ExpectedCounts(Sparse counts, int64_t topics);

  // Fills by_document() and the topic totals, and returns sum n(d,w) log(mixtures[d] . words[w]).
  double count_by_document(const Dense<float>& mixtures, const Dense<float>& words,
                           const Execution& execution);

  // Eq. 4, in place, with `prior` added to each count. Follows count_by_document() on the same
  // input.
  void update_words(const Dense<float>& mixtures, Dense<float>& words, float prior,
                    const Execution& execution);

  const Sparse& documents() const { return documents_; }
  const std::vector<int64_t>& document_ranges() const { return document_ranges_; }
  // documents x topics: the sum over w of n(d,w) P(z|d,w).
  const Dense<float>& by_document() const { return by_document_; }

 private:
  Dense<float> topic_scales(const Dense<float>& words, float prior) const;

  Sparse documents_;
  std::vector<TermTile> tiles_;
  std::vector<int64_t> document_ranges_, term_work_;
  std::vector<float> ratios_;  // n(d,w) / P(w|d) for each nonzero
  Dense<float> by_document_, by_term_, range_totals_, mask_;
};

class Plsa {
 public:
  // mixtures: documents x topics, P(z|d). words: terms x topics, P(w|z).
  //
  // Accelerated, it is over-relaxed EM (Salakhutdinov and Roweis 2003): each parameter is
  // multiplied twice by what EM would multiply it by. Where that lowers the likelihood, EM's own
  // step is taken.
  Plsa(Sparse counts, Dense<float> mixtures, Dense<float> words, bool is_accelerated = false);
  virtual ~Plsa() = default;

  // One iteration. Returns the objective at the parameters that it started from.
  double step(const Execution& execution);

  const Dense<float>& mixtures() const { return mixtures_; }
  const Dense<float>& words() const { return words_; }

 protected:
  // The M-step for P(z|d). Returns the regulariser at the old mixtures.
  virtual double update_mixtures(const Dense<float>& expected, Dense<float>& mixtures,
                                 const Execution& execution);

 private:
  void over_relax();

  Dense<float> mixtures_, words_;
  ExpectedCounts expected_;
  bool is_accelerated_;
  Dense<float> other_mixtures_, other_words_;  // before an update; after it, where to go next
  double last_likelihood_ = 0;
};

// Throws unless the graph is square, with a node per document and no negative weight.
void check_graph(const Sparse& graph, int64_t documents);

}  // namespace storyseg
