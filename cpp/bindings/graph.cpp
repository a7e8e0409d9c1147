#include "bindings/convert.hpp"
#include "graph/affinity.hpp"
#include "graph/eigenmaps.hpp"
#include "graph/windows.hpp"

namespace storyseg::bindings {
namespace {

template <class Matrix>
py::tuple run_affinity(Matrix vectors, const AffinityOptions& options, int threads) {
  return to_parts(without_gil(threads, [&](const Execution& execution) {
    return affinity(std::move(vectors), options, execution);
  }));
}

bool is_sound(const SparseParts& parts) {
  const auto& [given_offsets, indices, values, columns] = parts;
  const std::vector<int64_t> offsets = to_vector(given_offsets);  // copied, as they are indices
  const int64_t rows = static_cast<int64_t>(offsets.size()) - 1;
  return indices.size() == values.size() &&
         !fault_in({offsets.data(), indices.data(), values.data(), rows}, indices.size(), columns);
}

Solver to_solver(const std::string& name) {
  if (name == "dense") return Solver::dense;
  if (name == "iterative") return Solver::iterative;
  require(name == "auto", "the solver must be auto, dense or iterative");
  return Solver::automatic;
}

}  // namespace

void bind_graph(py::module_& module) {
  module.def("is_sound", &is_sound);
  module.def("sparse_affinity", [](const SparseParts& vectors, double decay, float floor,
                                   int64_t band, const Array<int64_t>& labels, int threads) {
    return run_affinity(to_sparse(vectors), {decay, floor, band, to_vector(labels)}, threads);
  });
  module.def("dense_affinity", [](const Array<float>& vectors, double decay, float floor,
                                  int64_t band, const Array<int64_t>& labels, int threads) {
    return run_affinity(to_dense(vectors), {decay, floor, band, to_vector(labels)}, threads);
  });
  module.def("sparse_window_cosines",
             [](const SparseParts& vectors, const std::vector<Widths>& widths) {
               return to_array(window_cosines(to_sparse(vectors), widths));
             });
  module.def("dense_window_cosines",
             [](const Array<float>& vectors, const std::vector<Widths>& widths) {
               return to_array(window_cosines(to_dense(vectors), widths));
             });

  py::register_exception<NotConverged>(module, "NotConverged", PyExc_RuntimeError);
  module.def("eigenmaps", [](const SparseParts& parts, int64_t dimensions,
                             const std::string& solver, int64_t max_restarts) {
    Sparse graph = to_sparse(parts);
    const SolverOptions options{to_solver(solver), max_restarts};
    Embedding found = without_gil(1, [&](const Execution& on) {
      return eigenmaps(std::move(graph), dimensions, options, on.poll);
    });
    return py::make_tuple(to_array(std::move(found.values)), to_array(found.vectors));
  });
  module.def("generalized_pairs", [](const Array<double>& a, const Array<double>& b) {
    const Dense<double> left = to_dense(a), right = to_dense(b);
    Eigenpairs found =
        without_gil(1, [&](const Execution&) { return generalized_pairs(left, right); });
    return py::make_tuple(to_array(std::move(found.values)), to_array(found.vectors));
  });
}

}  // namespace storyseg::bindings
