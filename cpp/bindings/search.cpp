#include <optional>
#include <string>

#include "bindings/convert.hpp"
#include "search/band_cost.hpp"
#include "search/bayes_cost.hpp"
#include "search/dp.hpp"
#include "search/length_cost.hpp"
#include "search/margins.hpp"
#include "search/state_cost.hpp"
#include "search/vector_cost.hpp"
#include "search/weighted_cost.hpp"

namespace storyseg::bindings {
namespace {

Geometry to_geometry(const std::string& name) {
  if (name == "pairwise") return Geometry::pairwise;
  if (name == "scatter") return Geometry::scatter;
  require(name == "norm", "the cost must be pairwise, scatter or norm");
  return Geometry::norm;
}

py::object partition(const SpanCost& cost, const Array<double>& penalties,
                     const Array<int64_t>& earliest, const Array<int64_t>& latest,
                     std::optional<int64_t> stories) {
  const std::vector<double> own_penalties = to_vector(penalties);
  const AllowedStarts allowed{to_vector(earliest), to_vector(latest)};
  std::optional<Partition> best = without_gil(1, [&](const Execution& on) {
    return stories ? best_partition_of(*stories, cost, own_penalties, allowed, on.poll)
                   : best_partition(cost, own_penalties, allowed, on.poll);
  });
  if (!best) return py::none();
  return py::make_tuple(to_array(std::move(best->boundaries)), best->objective);
}

}  // namespace

void bind_search(py::module_& module) {
  using Cost = std::shared_ptr<SpanCost>;
  py::class_<SpanCost, Cost>(module, "SpanCost")
      .def_property_readonly("blocks", &SpanCost::blocks)
      .def_property_readonly("longest", &SpanCost::longest);
  module.def("dense_cost",
             [](const std::string& name, const Array<double>& vectors,
                const Array<double>& weights) -> Cost {
               return vector_cost(to_geometry(name), to_dense(vectors), to_vector(weights));
             });
  module.def("sparse_cost",
             [](const std::string& name, const SparseParts& vectors,
                const Array<double>& weights) -> Cost {
               return vector_cost(to_geometry(name), to_sparse(vectors), to_vector(weights));
             });
  module.def("bayes_cost", [](const SparseParts& counts, double alpha, double mass) -> Cost {
    return bayes_cost(to_sparse(counts), alpha, mass);
  });
  module.def("state_cost", [](const Array<double>& log_likelihoods) -> Cost {
    return state_cost(to_dense(log_likelihoods));
  });
  module.def("band_cost", [](const Array<double>& costs) -> Cost {
    require(costs.ndim() == 2, "the costs must be a matrix");
    return std::make_shared<BandCost>(std::vector(costs.data(), costs.data() + costs.size()),
                                      costs.shape(0), costs.shape(1));
  });
  module.def("weighted_cost", [](std::vector<WeightedCost::Term> terms) -> Cost {
    return std::make_shared<WeightedCost>(std::move(terms));
  });
  module.def("length_cost",
             [](const Array<double>& offsets, double too_short, double too_long) -> Cost {
               return std::make_shared<LengthCost>(to_vector(offsets), too_short, too_long);
             });
  module.def("cut_margins",
             [](const SpanCost& cost, const std::vector<double>& penalties, int64_t horizon) {
               return to_array(without_gil(1, [&](const Execution& on) {
                 return cut_margins(cost, penalties, horizon, on.poll);
               }));
             });
  module.def("allowed_starts", [](const Array<int64_t>& offsets, double shortest, double longest) {
    AllowedStarts allowed = allowed_starts(to_vector(offsets), shortest, longest);
    return py::make_tuple(to_array(std::move(allowed.earliest)),
                          to_array(std::move(allowed.latest)));
  });
  module.def("partition", &partition);
}

}  // namespace storyseg::bindings
