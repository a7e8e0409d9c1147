#include "bindings/fields.hpp"
#include "text/analyzer.hpp"
#include "text/noise.hpp"
#include "text/recurrence.hpp"

namespace storyseg::bindings {

static void copy_fields(FieldReader& from, CuttingRecipe& to) {
  STORYSEG_COPY(longest_sentence);
  STORYSEG_COPY(longest_phrase);
  STORYSEG_COPY(longest_pause_block);
  STORYSEG_COPY(untimed_pause_block);
  STORYSEG_COPY(phrase_pause);
  STORYSEG_COPY(block_pause);
  STORYSEG_COPY(break_pause);
  STORYSEG_COPY(cue_ease);
  STORYSEG_COPY(comma_ease);
}

namespace {

Stemmer to_stemmer(const py::object& function) {
  if (function.is_none()) return nullptr;
  return [stem = held(function)](std::vector<std::string>& words) {
    const py::gil_scoped_acquire gil;
    std::vector<std::string> stems = to_strings((*stem)(words));
    require(stems.size() == words.size(), "a stemmer must give a stem for each word");
    words = std::move(stems);
  };
}

py::list to_list(const StringList& strings) {
  py::list list;
  for (int32_t i = 0; i < strings.size(); ++i) list.append(py::str(strings[i]));
  return list;
}

void bind_blocks(py::module_& module) {
  py::class_<Blocks, std::shared_ptr<Blocks>>(module, "Blocks")
      .def(py::init([](std::shared_ptr<Cues> cues, bool whole_cues, const py::object& rules) {
             const Cutter cutter = to_cutter(rules);
             const py::gil_scoped_release released;
             return cut(std::make_shared<Words>(std::move(cues)), whole_cues, cutter);
           }),
           py::arg("cues").none(false), py::arg("whole_cues"), py::arg("cutter"))
      .def("__len__", &Blocks::size)
      .def_property_readonly("word_offsets", column(&Blocks::word_offsets))
      .def_property_readonly("starts", column(&Blocks::starts, true))
      .def_property_readonly("ends", column(&Blocks::ends, true))
      .def_property_readonly("marks", column(&Blocks::marks))
      .def_property_readonly("numbers", column(&Blocks::numbers))
      .def_property_readonly("noise",
                             [](const Blocks& self) { return to_array(self.words->noise); })
      .def("place_in_stream",
           [](Blocks& self, uint32_t words_before) { self.surroundings = {words_before, true}; })
      .def("speaker",
           [](const Blocks& self, size_t block) -> std::optional<Text> {
             if (self.speakers.at(block) < 0) return std::nullopt;
             return self.words->cues->names[self.speakers[block]];
           })
      .def("text", [](const Blocks& self, int64_t first, int64_t end) {
        require(first >= 0 && end <= self.size(), "there are no such blocks");
        return self.text(first, end);
      });
}

void bind_terms(py::module_& module) {
  py::class_<StringIndex, std::shared_ptr<StringIndex>>(module, "StringIndex")
      .def(py::init([](py::object lines) {
        const std::string_view text = utf8_of(lines);
        std::vector<std::string_view> strings;
        for (size_t first = 0, end; (end = text.find('\n', first)) != text.npos; first = end + 1)
          strings.push_back(text.substr(first, end - first));
        auto index = std::make_shared<StringIndex>(strings.size());
        index->add_all(strings.size(), [&](size_t i) { return strings[i]; });
        require(static_cast<size_t>(index->size()) == strings.size(),
                "the strings must be distinct");
        return index;
      }))
      .def("__len__", &StringIndex::size)
      .def("lines",
           [](const StringIndex& self) {
             std::string lines;
             for (int32_t number = 0; number < self.size(); ++number)
               lines.append(self[number]).push_back('\n');
             return lines;
           })
      .def("find",
           [](const StringIndex& self, py::object text) { return self.find(utf8_of(text)); });
  py::class_<Terms, std::shared_ptr<Terms>>(module, "Terms")
      .def_property_readonly("tokens", column(&Terms::tokens))
      .def_property_readonly("token_offsets", column(&Terms::token_offsets))
      .def("strings", [](const Terms& self) { return to_list(self.strings); })
      .def("counts", [](const Terms& self) { return to_parts(self.counts); })
      .def("tf_idf", [](const Terms& self, int64_t reach) { return to_parts(self.tf_idf(reach)); })
      .def("numbers_in", [](const Terms& self, const StringIndex& vocabulary) {
        return to_array(self.numbers_in(vocabulary));
      });
  py::class_<Language, std::shared_ptr<Language>>(module, "Language")
      .def(py::init([](const py::iterable& stop_list, size_t shortest, const py::object& stem) {
        return std::make_shared<Language>(to_strings(stop_list), shortest, to_stemmer(stem));
      }));
  py::class_<Analyzer, std::shared_ptr<Analyzer>>(module, "Analyzer")
      .def(py::init<std::vector<std::shared_ptr<Language>>,
                    const std::vector<std::vector<std::string>>&, double>())
      .def("language_of",
           [](const Analyzer& self, const py::iterable& texts) {
             std::vector<std::shared_ptr<const Words>> owners;
             std::vector<const Words*> words;
             for (py::handle blocks : texts)
               words.push_back(owners.emplace_back(blocks.cast<const Blocks&>().words).get());
             return self.language_of(words);
           })
      .def("count", &Analyzer::count, py::call_guard<py::gil_scoped_release>());
}

}  // namespace

Cutter to_cutter(const py::object& cutter) {
  const auto blocks = cutter.attr("blocks").cast<std::string>();
  const CuttingRecipe recipe = copied<CuttingRecipe>(cutter.attr("recipe"));
  if (blocks == "sentence") return {CutAt::sentences, 1, recipe};
  if (blocks == "pause") return {CutAt::pauses, 1, recipe};
  if (blocks == "given") return {CutAt::cues, 1, recipe};
  require(starts_with(blocks, "words:"), "blocks must be sentence, pause, given or words:N");
  return {CutAt::every_few_words, std::stoll(blocks.substr(6)), recipe};
}

void bind_text(py::module_& module) {
  bind_blocks(module);
  bind_terms(module);
  module.def("rows_nearby", [](const SparseParts& matrix, int64_t reach) {
    return to_array(rows_nearby(to_sparse(matrix), reach));
  });
  module.def("recurrence_shares", [](const SparseParts& parts, const std::vector<int64_t>& limits) {
    const Sparse matrix = to_sparse(parts);
    return to_array(recurrence_shares(matrix, ColumnChains(matrix), limits));
  });
  module.def("crossing_links", [](const SparseParts& parts, const std::vector<int64_t>& reaches) {
    const Sparse matrix = to_sparse(parts);
    return to_array(crossing_links(matrix, ColumnChains(matrix), reaches));
  });
  module.def("looped_words",
             [](const Array<int32_t>& forms) { return to_array(looped_words(to_vector(forms))); });
}

}  // namespace storyseg::bindings
