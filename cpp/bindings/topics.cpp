#include <optional>

#include "bindings/convert.hpp"
#include "topics/ddcrp.hpp"
#include "topics/fold_in.hpp"
#include "topics/lapplsa.hpp"
#include "topics/lda.hpp"
#include "topics/plsa.hpp"

namespace storyseg::bindings {

namespace {

template <class Trainer>
double step(Trainer& trainer, int threads) {
  return without_gil(threads, [&](const Execution& on) { return trainer.step(on); });
}

}  // namespace

void bind_topics(py::module_& module) {
  py::class_<Plsa>(module, "Plsa")
      .def(py::init([](const SparseParts& counts, const Array<float>& mixtures,
                       const Array<float>& words, bool accelerate) {
             return std::make_unique<Plsa>(to_sparse(counts), to_dense(mixtures), to_dense(words),
                                           accelerate);
           }),
           py::arg("counts"), py::arg("mixtures"), py::arg("words"), py::arg("accelerate") = false)
      .def("step", &step<Plsa>)
      .def("mixtures", [](const Plsa& self) { return to_array(self.mixtures()); })
      .def("words", [](const Plsa& self) { return to_array(self.words()); });

  py::class_<LapPlsa, Plsa>(module, "LapPlsa")
      .def(py::init([](const SparseParts& counts, const Array<float>& mixtures,
                       const Array<float>& words, const SparseParts& graph, double strength,
                       float step_size, int64_t max_steps, int64_t first_stride) {
             return std::make_unique<LapPlsa>(
                 to_sparse(counts), to_dense(mixtures), to_dense(words), to_sparse(graph),
                 Regulariser{strength, step_size, max_steps, first_stride});
           }),
           py::arg("counts"), py::arg("mixtures"), py::arg("words"), py::arg("graph"),
           py::arg("strength"), py::arg("step_size"), py::arg("max_steps"),
           py::arg("first_stride") = 1)
      .def("accepted_runs", &LapPlsa::accepted_runs);

  py::class_<Lda>(module, "Lda")
      .def(py::init([](const SparseParts& counts, const Array<float>& words, double alpha,
                       bool estimate_alpha, float word_prior, int64_t inner_steps) {
        return std::make_unique<Lda>(to_sparse(counts), to_dense(words),
                                     LdaOptions{alpha, estimate_alpha, word_prior, inner_steps});
      }))
      .def("step", &step<Lda>)
      .def("limit_alpha", &Lda::limit_alpha)
      .def("alpha", &Lda::alpha)
      .def("gammas", [](const Lda& self) { return to_array(self.gammas()); })
      .def("words", [](const Lda& self) { return to_array(self.words()); });

  module.def("ddcrp_gaps", [](const SparseParts& parts, int64_t reach, double self_weight,
                              double alpha, double mass, int64_t sweeps, uint64_t seed) {
    const Sparse counts = to_sparse(parts);
    const DdcrpOptions options{reach, self_weight, alpha, mass, sweeps, seed};
    return to_array(
        without_gil(1, [&](const Execution& on) { return ddcrp_gaps(counts, options, on.poll); }));
  });

  module.def("fold_in", [](const SparseParts& counts, const Array<float>& words, int64_t iterations,
                           float alpha, const std::optional<SparseParts>& graph, float smoothing,
                           int threads) {
    const Sparse own_counts = to_sparse(counts), own_graph = graph ? to_sparse(*graph) : Sparse{};
    const Dense<float> own_words = to_dense(words);
    const FoldInOptions options{iterations, alpha, graph ? &own_graph : nullptr, smoothing};
    return to_array(without_gil(
        threads, [&](const Execution& on) { return fold_in(own_counts, own_words, options, on); }));
  });
}

}  // namespace storyseg::bindings
