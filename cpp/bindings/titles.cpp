#include "titles/titles.hpp"

#include "bindings/convert.hpp"
#include "pipeline/pipeline.hpp"

namespace storyseg::bindings {
namespace {

// Calls visit(story, first block, end block) for each story, for training.
template <class Visit>
py::list each_story(const TitleModel& model, const Analysis& analysis, const Visit& visit) {
  py::list results;
  if (analysis.edges.empty()) return results;
  const Terms& terms = *analysis.terms;
  const std::vector<Token> tokens = tokens_of(*analysis.blocks, terms);
  StoryTerms story(tokens, terms, model.salience);
  for (size_t i = 0; i + 1 < analysis.edges.size(); ++i) {
    const int64_t first = analysis.edges[i], end = analysis.edges[i + 1];
    story.enter(terms.token_offsets[first], terms.token_offsets[end]);
    results.append(visit(story, first, end));
  }
  return results;
}

py::list salience_inputs(const TitleModel& model, const Analysis& analysis) {
  return each_story(model, analysis, [&](const StoryTerms& story, int64_t, int64_t) {
    py::list terms;
    for (const StoryTerm& each : story.list())
      terms.append(py::str(analysis.terms->strings[each.term]));
    return py::make_tuple(terms, to_array(story.inputs()));
  });
}

py::list span_inputs(const TitleModel& model, const Analysis& analysis, double breadth) {
  const Blocks& blocks = *analysis.blocks;
  return each_story(model, analysis, [&](const StoryTerms& story, int64_t first, int64_t end) {
    const int64_t words = words_to_search(blocks.word_offsets[end] - blocks.word_offsets[first]);
    const Passages passages =
        best_passages(blocks, *analysis.terms, story, first, end,
                      static_cast<int64_t>(std::clamp(breadth, 0.0, 99.0) * words));
    py::list texts;
    for (const Passage& passage : passages.list) {
      py::list pieces;
      for (int32_t at = passage.first; at < passage.end; ++at) {
        const Span bytes = passages.pieces[at].bytes;
        const bool is_apart =
            at + 1 < passage.end && passages.pieces[at + 1].bytes.begin > bytes.end;
        std::string piece(blocks.words->slice(bytes));
        if (is_apart) piece += ' ';
        pieces.append(py::str(piece));
      }
      texts.append(pieces);
    }
    std::vector<uint32_t> hashes;
    for (const Piece& piece : passages.pieces)
      hashes.insert(hashes.end(), {piece.spelling.hash, piece.ending});
    return py::make_tuple(texts, to_array(std::move(hashes)),
                          to_array(model.spans.inputs(passages)));
  });
}

std::vector<std::string> titles(const TitleModel& model, const Analysis& analysis,
                                const std::vector<int64_t>& edges) {
  require(analysis.terms && !edges.empty() && std::is_sorted(edges.begin(), edges.end()) &&
              edges.front() >= 0 && edges.back() <= analysis.blocks->size(),
          "the edges must be those of these blocks");
  std::vector<std::string> found;
  for (Naming& each : name_stories(*analysis.blocks, *analysis.terms, edges, model))
    found.push_back(std::move(each.title));
  return found;
}

}  // namespace

void bind_titles(py::module_& module) {
  py::class_<Casing>(module, "Casing")
      .def(py::init([](py::object words, py::object pairs) {
        return Casing(utf8_of(words), utf8_of(pairs));
      }))
      .def("recased",
           [](const Casing& self, py::object text) { return self.recased(utf8_of(text)); });
  py::class_<TitleModel, std::shared_ptr<TitleModel>>(module, "TitleModel")
      .def(py::init([](const StringIndex& terms, const Array<int8_t>& term_vectors,
                       const Network& salience, const Array<uint32_t>& keys,
                       const Array<int8_t>& vectors, const Network& reader, const Network& judge,
                       const Casing& casing) {
        TitleModel model{{terms, to_dense(term_vectors), salience},
                         {to_vector(keys), to_dense(vectors), reader, judge},
                         casing};
        check(model);
        return model;
      }))
      .def_readonly("casing", &TitleModel::casing)
      .def("titles", &titles)
      .def("salience_inputs", &salience_inputs)
      .def("span_inputs", &span_inputs);
}

}  // namespace storyseg::bindings
