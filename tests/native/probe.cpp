// Runs every kernel on fixed input under each instruction set, on three threads, and prints a
// number for each. It needs no Python, so it can run under an emulator or ThreadSanitizer.
#include <cmath>
#include <cstdio>
#include <numeric>
#include <random>

#include "fusion/network.hpp"
#include "graph/affinity.hpp"
#include "graph/eigenmaps.hpp"
#include "graph/windows.hpp"
#include "pipeline/pipeline.hpp"
#include "reading/captions.hpp"
#include "reading/tidy.hpp"
#include "search/bayes_cost.hpp"
#include "search/dp.hpp"
#include "search/margins.hpp"
#include "search/vector_cost.hpp"
#include "simd/dispatch.hpp"
#include "topics/fold_in.hpp"
#include "topics/lapplsa.hpp"
#include "topics/lda.hpp"

using namespace storyseg;

namespace {

constexpr int64_t blocks = 1200, terms = 300, topics = 13;

Sparse random_counts() {
  std::mt19937 random(0);
  Sparse counts;
  counts.columns = terms;
  for (int64_t row = 0; row < blocks; ++row) {
    for (int64_t term = 0; term < terms; ++term) {
      if (random() % 100 < (term / 30 == row / 20 % 10 ? 40 : 3))
        counts.append(term, 1 + random() % 3);
    }
    counts.end_row();
  }
  return counts;
}

template <class T>
Dense<T> random_matrix(int64_t rows, int64_t columns, double scale, double shift = 0) {
  std::mt19937 random(rows);
  Dense<T> matrix(rows, columns);
  for (int64_t i = 0; i < rows * columns; ++i)
    matrix.row(i / columns)[i % columns] = scale * (random() % 1000 + 1) / 500 + shift;
  return matrix;
}

double squares(const Dense<float>& matrix) {
  return std::inner_product(matrix.row(0), matrix.row(matrix.rows()), matrix.row(0), 0.0);
}

template <class Trainer>
double after_some_steps(Trainer trainer, const Execution& execution) {
  for (int step = 0; step < 3; ++step) trainer.step(execution);
  return trainer.step(execution);
}

struct BayesScorer : Scorer {
  Scores score(const std::shared_ptr<Blocks>&, const std::shared_ptr<Terms>& terms,
               const Poll&) const override {
    return {bayes_cost(terms->counts, 0.3, 90), {}, {}, {}, {}};
  }
};

TitleModel random_title_model() {
  const auto perceptron = [](int64_t inputs, int64_t outputs) {
    return Network(random_matrix<float>(inputs + 1, 4, 0.1), random_matrix<float>(5, outputs, 0.1));
  };
  return {{{}, Dense<int8_t>(1, 1), perceptron(SalienceModel::features + 1, 1)},
          {{0}, Dense<int8_t>(1, 1), perceptron(SpanModel::features + 2, 8), perceptron(2, 2)},
          {"", ""}};
}

// Threads share one pipeline, each with a form table of its own.
double stories_on_threads(const Execution& execution) {
  std::string captions;
  std::mt19937 random(0);
  for (int cue = 0; cue < 200; ++cue) {
    captions += "\n\n" + std::to_string(cue) + ".000 --> " + std::to_string(cue) + ".900\n";
    for (int word = 0; word < 8; ++word)
      captions += "Wörter" + std::to_string(cue / 20 * 9 + random() % 9) + (word < 7 ? " " : ".");
  }
  const auto cues =
      std::make_shared<const Cues>(reading::tidy(reading::read_captions(captions, {}).cues));
  const auto analyzer = std::make_shared<Analyzer>(
      std::vector{std::make_shared<Language>(std::vector<std::string>(), 0, nullptr)},
      std::vector<std::vector<std::string>>(), 0);
  const Pipeline pipeline{{CutAt::sentences, 1, {60, 24, 200, 20, 0.4, 1, 5, 0.1, 0.05}},
                          analyzer,
                          analyzer,
                          std::make_shared<BayesScorer>(),
                          5,
                          12'000,
                          std::make_shared<TitleModel>(random_title_model())};
  std::vector<double> totals(9);
  parallel_for(totals.size(), execution, [&](int64_t task) {
    for (const Story& story : pipeline.describe(pipeline.analyse(cues, false, {}, execution.poll)))
      totals[task] += story.start + !story.naming.title.empty();
  });
  return std::accumulate(totals.begin(), totals.end(), 0.0);
}

void run(const std::string& set) {
  const auto report = [&](const char* name, double value) {
    std::printf("%s %s %.9g\n", set.c_str(), name, value);
  };
  const Execution execution{3};
  const Sparse counts = random_counts();
  const auto mixtures = random_matrix<float>(blocks, topics, 1.0 / topics),
             words = random_matrix<float>(terms, topics, 1.0 / terms);
  std::vector<int64_t> stories(blocks), rows(blocks);
  std::iota(rows.begin(), rows.end(), 0);
  for (int64_t row : rows) stories[row] = row / 20;
  const Sparse graph = affinity(counts, {0.9, 0.01f, 20, {}}, execution);

  report("plsa", after_some_steps(Plsa(counts, mixtures, words), execution));
  report("lapplsa", after_some_steps(LapPlsa(counts, mixtures, words,
                                             affinity(mixtures, {0.9, 0, 20, stories}, execution),
                                             {50, 0.1f, 5}),
                                     execution));
  report("lda", after_some_steps(Lda(counts, words, {0.3, true, 0.01f, 2}), execution));
  report("fold-in", squares(fold_in(counts, words, {4, 0.1f, &graph, 0.3f}, execution)));
  report("eigenmaps", eigenmaps(graph, 6, {Solver::iterative, 100}, execution.poll).values.back());
  report("windows", squares(window_cosines(mixtures, {{1, 1}, {4, 2}})));

  const auto cost = vector_cost(Geometry::scatter, random_matrix<double>(blocks, 11, 1),
                                std::vector<double>(blocks, 1));
  const AllowedStarts anywhere{std::vector<int64_t>(blocks), rows};
  const std::vector<double> penalties(blocks, 5);
  report("penalised", best_partition(*cost, penalties, anywhere, execution.poll)->objective);
  report("counted", best_partition_of(7, *cost, penalties, anywhere, execution.poll)->objective);
  const auto margins = cut_margins(*bayes_cost(counts, 0.3, 90), {2}, 50, execution.poll);
  report("margins", std::accumulate(margins.row(0), margins.row(0) + blocks, 0.0));

  const Network network(random_matrix<float>(topics + 1, 20, 1, -1),
                        random_matrix<float>(61, 20, 0.1, -0.1), {3}, {4},
                        random_matrix<float>(21, 2, 1), 7);
  report("network", squares(network.run(mixtures)));
  report("stories", stories_on_threads(execution));
}

}  // namespace

int main() {
  for (const std::string& set : simd::available_sets()) {
    simd::select_set(set);
    run(set);
  }
}
