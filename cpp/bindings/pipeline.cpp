#include "pipeline/pipeline.hpp"

#include "bindings/fields.hpp"

namespace storyseg::bindings {
namespace {

// For the methods whose scores come from NumPy or torch.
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

// In the order of the fields of storyseg.Story.
py::list to_rows(const std::vector<Story>& stories) {
  const py::str story_kind("story"), other_kind("other");
  py::list rows;
  for (const Story& story : stories) {
    const py::object title =
        story.naming.title.empty() ? py::object(py::none()) : py::str(story.naming.title);
    rows.append(py::make_tuple(
        story.first_block, story.first_word, story.word_count, or_none(story.start),
        or_none(story.end), story.is_other ? other_kind : story_kind, title,
        py::tuple(py::cast(story.naming.keywords)), or_none(story.confidence), story.text));
  }
  return rows;
}

py::tuple segment(const Pipeline& pipeline, const std::shared_ptr<Cues>& cues, bool whole_cues,
                  const py::object& options) {
  require(cues != nullptr, "there must be cues");
  const Request request = to_request(options);
  Analysis analysis;
  const std::vector<Story> stories = without_gil(1, [&](const Execution& on) {
    analysis = pipeline.analyse(cues, whole_cues, request, on.poll);
    return pipeline.describe(analysis);
  });
  return py::make_tuple(to_rows(stories), std::move(analysis));
}

void check_stories(const Blocks& blocks, const Terms& terms, const std::vector<int64_t>& edges) {
  require(terms.counts.rows() == blocks.size() &&
              (terms.token_words.empty() || terms.token_words.back() < blocks.words->size()) &&
              std::is_sorted(edges.begin(), edges.end()) && !edges.empty() && edges.front() >= 0 &&
              edges.back() <= blocks.size(),
          "the terms and edges must be those of these blocks");
}

py::tuple title_features(const Blocks& blocks, const Terms& terms,
                         const std::vector<int64_t>& edges) {
  check_stories(blocks, terms, edges);
  const std::vector<Token> tokens = tokens_of(blocks, terms);
  StoryTerms story(tokens, terms.strings.size());
  std::vector<int64_t> stories, numbers;
  std::vector<TermFeatures> features;
  for (size_t i = 0; i + 1 < edges.size(); ++i) {
    story.enter(terms.token_offsets[edges[i]], terms.token_offsets[edges[i + 1]]);
    for (const StoryTerm& each : story.list()) {
      stories.push_back(i);
      numbers.push_back(each.term);
      features.push_back(story.features(each));
    }
  }
  return py::make_tuple(stories, numbers, features);
}

void bind_titles(py::module_& module) {
  py::class_<TitleTable, std::shared_ptr<TitleTable>>(module, "TitleTable")
      .def(py::init([](const TermFeatures& weights, const py::dict& biases, py::object words,
                       py::object pairs) {
        TitleTable table{weights, StringIndex(biases.size()), {}, {utf8_of(words), utf8_of(pairs)}};
        for (const auto& [key, bias] : biases) {
          py::object term = py::reinterpret_borrow<py::object>(key);
          table.terms.add(utf8_of(term));
          table.biases.push_back(bias.cast<float>());
        }
        return table;
      }))
      .def("recased", [](const TitleTable& self,
                         py::object text) { return self.casing.recased(utf8_of(text)); })
      .def("name_stories", [](const TitleTable& self, const Blocks& blocks, const Terms& terms,
                              const std::vector<int64_t>& edges) {
        check_stories(blocks, terms, edges);
        py::list namings;
        for (const Naming& each : name_stories(blocks, terms, edges, self))
          namings.append(py::make_tuple(each.title, each.keywords));
        return namings;
      });
  module.def("title_features", &title_features);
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

void bind_pipeline(py::module_& module) {
  bind_titles(module);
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
                       double penalty, int64_t longest_span, std::shared_ptr<TitleTable> table) {
        require(analyzer && title_analyzer && scorer && table, "a pipeline needs all its parts");
        return Pipeline{to_cutter(cutter), analyzer,     title_analyzer, scorer,
                        penalty,           longest_span, table};
      }))
      .def("segment", &segment);
}

}  // namespace storyseg::bindings
