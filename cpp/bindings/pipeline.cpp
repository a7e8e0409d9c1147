#include "pipeline/pipeline.hpp"

#include "bindings/fields.hpp"

namespace storyseg::bindings {
namespace {

// A scorer that calls back into Python, for the methods whose scores come from NumPy or torch.
class PythonScorer : public Scorer {
 public:
  explicit PythonScorer(py::object function) : function_(held(std::move(function))) {}

  Scores score(const std::shared_ptr<Blocks>& blocks, const std::shared_ptr<Terms>& terms,
               const Poll&) const override {
    const py::gil_scoped_acquire gil;
    return (*function_)(blocks, terms).cast<Scores>();
  }

 private:
  std::shared_ptr<py::object> function_;
};

py::tuple segment(const Pipeline& pipeline, const std::shared_ptr<Cues>& cues, bool whole_cues,
                  const py::object& options, py::object written) {
  const Text original = utf8_of(written);
  require(cues != nullptr, "there must be cues");
  const Request request = to_request(options);
  Analysis analysis;
  const std::vector<Story> stories = without_gil(1, [&](const Execution& on) {
    analysis = pipeline.analyse(cues, whole_cues, request, on.poll);
    return pipeline.describe(analysis, original);
  });
  return py::make_tuple(to_rows(stories), std::move(analysis));
}

py::tuple adopt(const Pipeline& pipeline, const std::shared_ptr<Cues>& cues,
                const std::vector<int64_t>& boundaries, const std::vector<bool>& are_other) {
  require(cues != nullptr, "there must be cues");
  Analysis analysis;
  const std::vector<Story> stories = without_gil(1, [&](const Execution&) {
    analysis = pipeline.adopt(cues, boundaries);
    for (size_t unit = 0; !are_other.empty() && unit + 1 < analysis.edges.size(); ++unit)
      analysis.scores.otherness.resize(analysis.edges[unit + 1], are_other.at(unit) ? 1 : -1);
    return pipeline.describe(analysis);
  });
  return py::make_tuple(to_rows(stories), std::move(analysis));
}

void bind_scores(py::module_& module) {
  using Values = std::optional<Array<double>>;
  const auto listed = [](const Values& values) {
    return values ? to_vector(*values) : std::vector<double>();
  };
  py::class_<Scores>(module, "Scores")
      .def(py::init([=](std::shared_ptr<SpanCost> cost, const Values& rewards,
                        const Values& confidences) {
             return Scores{std::move(cost), listed(rewards), listed(confidences), {}, {}};
           }),
           py::arg("cost"), py::arg("rewards") = py::none(), py::arg("confidences") = py::none())
      .def_readonly("cost", &Scores::cost)
      .def_property_readonly("rewards", column(&Scores::rewards, true))
      .def_property_readonly("confidences", column(&Scores::confidences, true));
  py::class_<Search>(module, "Search")
      .def(py::init([](const Scores& scores, const Blocks& blocks, const py::object& options,
                       int64_t longest_span) {
        return Search(scores, blocks, to_request(options), longest_span);
      }))
      .def("boundaries", [](const Search& self, double penalty) {
        return to_array(
            without_gil(1, [&](const Execution& on) { return self.boundaries(penalty, on.poll); }));
      });
  py::class_<Scorer, std::shared_ptr<Scorer>>(module, "Scorer")
      .def(py::init([](py::function function) -> std::shared_ptr<Scorer> {
        return std::make_shared<PythonScorer>(std::move(function));
      }))
      .def(
          "score",
          [](const Scorer& self, const std::shared_ptr<Blocks>& blocks,
             const std::shared_ptr<Terms>& terms) {
            return without_gil(
                1, [&](const Execution& on) { return self.score(blocks, terms, on.poll); });
          },
          py::arg("blocks").none(false), py::arg("terms").none(false));
}

}  // namespace

Request to_request(const py::object& options) {
  const auto number = [&](const char* name, auto otherwise) {
    const py::object value = options.attr(name);
    return value.is_none() ? otherwise : value.cast<decltype(otherwise)>();
  };
  return {options.attr("stories").cast<std::optional<int64_t>>(),
          number("min_words", int64_t{0}),
          number("min_seconds", 0.0),
          {number("max_words", Longest().words), number("max_seconds", Longest().seconds)},
          number("granularity", 1.0)};
}

py::list to_rows(const std::vector<Story>& stories) {
  const py::str story_kind("story"), other_kind("other"), quoted("quoted");
  py::list rows;
  for (const Story& story : stories) {
    const py::object title =
        story.naming.title.empty() ? py::object(py::none()) : py::str(story.naming.title);
    rows.append(py::make_tuple(
        story.first_block, story.first_word, story.word_count, or_none(story.start),
        or_none(story.end), story.is_other ? other_kind : story_kind, title,
        py::tuple(py::cast(story.naming.keywords)), or_none(story.confidence), story.text,
        story.characters[0], story.characters[1], title.is_none() ? title : quoted));
  }
  return rows;
}

void bind_pipeline(py::module_& module) {
  bind_scores(module);
  py::class_<Analysis>(module, "Analysis")
      .def_readonly("blocks", &Analysis::blocks)
      .def_readonly("terms", &Analysis::terms)
      .def_readonly("scores", &Analysis::scores)
      .def_readonly("penalty", &Analysis::penalty)
      .def_property_readonly("edges", column(&Analysis::edges));
  py::class_<Pipeline>(module, "Pipeline")
      .def(py::init([](const py::object& cutter, std::shared_ptr<Analyzer> analyzer,
                       std::shared_ptr<Analyzer> title_analyzer, std::shared_ptr<Scorer> scorer,
                       double penalty, int64_t longest_span, std::shared_ptr<TitleModel> titles) {
        require(analyzer && title_analyzer && scorer, "a pipeline needs all its parts");
        return Pipeline{to_cutter(cutter), analyzer,     title_analyzer, scorer,
                        penalty,           longest_span, titles};
      }))
      .def("segment", &segment)
      .def("adopt", &adopt, py::arg("cues"), py::arg("boundaries"),
           py::arg("are_other") = std::vector<bool>());
}

}  // namespace storyseg::bindings
