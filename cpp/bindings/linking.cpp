#include "bindings/convert.hpp"
#include "linking/folding.hpp"
#include "linking/linker.hpp"
#include "linking/wording.hpp"

namespace storyseg::bindings {
namespace {

struct Lexicon {
  std::shared_ptr<const StringIndex> vocabulary;
  ByteTable vectors;
};

Signature to_signature(const py::bytes& bytes) { return Signature::from_bytes(Text(bytes)); }

// It owns the text that its words' spellings are parts of.
struct FoldedText {
  explicit FoldedText(py::object given) : text(utf8_of(given)), words(folded_words(text)) {}
  FoldedText(const FoldedText&) = delete;

  const std::string text;
  const std::vector<FoldedWord> words;
};

void bind_folding(py::module_& module) {
  py::class_<FoldedText>(module, "Folded")
      .def(py::init<py::object>())
      .def_property_readonly("words", [](const FoldedText& self) { return joined(self.words); })
      .def_property_readonly("recurring",
                             [](const FoldedText& self) { return recurring_words(self.words); })
      .def("spellings_of", [](const FoldedText& self, const std::string& letters) {
        std::vector<Text> spellings;
        for (const FoldedWord& word : self.words) {
          if (word.letters == letters) spellings.push_back(word.spelling);
        }
        return spellings;
      });
  py::class_<WordLister>(module, "WordLister")
      .def(py::init())
      .def("new_among", [](WordLister& self, const FoldedText& text) {
        py::list entries;
        for (const auto& [word, parts, spelling] : self.new_among(text.words))
          entries.append(py::make_tuple(word, parts, spelling));
        return entries;
      });
  module.def("snippet", [](py::object text, const std::vector<std::string>& phrases) {
    return snippet(utf8_of(text), phrases);
  });
}

}  // namespace

void bind_linking(py::module_& module) {
  bind_folding(module);
  py::class_<Lexicon>(module, "Signer")
      .def(py::init([](std::shared_ptr<StringIndex> vocabulary, const Array<int8_t>& vectors) {
             return Lexicon{std::move(vocabulary), to_table(vectors)};
           }),
           py::arg("vocabulary").none(false), py::arg("vectors"))
      .def("sign", [](const Lexicon& self, const Blocks& blocks, const Terms& terms) {
        py::list all;
        for (const Signature& each : signatures(blocks, terms, *self.vocabulary, self.vectors))
          all.append(py::bytes(each.bytes()));
        return all;
      });
  py::class_<Coverage>(module, "Coverage")
      .def_readonly("share", &Coverage::share)
      .def_readonly("least_share", &Coverage::least_share);
  py::class_<Wording>(module, "Wording")
      .def(py::init([](py::object text) { return Wording(utf8_of(text)); }))
      .def("is_beginning_of", &Wording::is_beginning_of)
      .def("coverage_in", &Wording::coverage_in)
      .def("__len__", &Wording::size)
      .def("story_anchors", &Wording::story_anchors)
      .def("anchors", &Wording::anchors);
  py::class_<Linker>(module, "Linker")
      .def(py::init())
      .def("weighted",
           [](const Linker& self, const py::bytes& story) {
             return py::bytes(self.weighted(to_signature(story)).bytes());
           })
      .def("candidates",
           [](const Linker& self, const py::bytes& story, int32_t day) {
             std::map<int64_t, Linker::Features> found;
             for (const auto& [thread, features] : self.candidates(to_signature(story), day))
               found[thread] = features;
             return found;
           })
      .def("choose",
           [](const Linker& self, const py::bytes& story, int32_t day,
              std::array<double, 4> weights) {
             return self.choose(to_signature(story), day, weights);
           })
      .def("add", [](Linker& self, const py::bytes& story, int32_t day,
                     int64_t thread) { self.add(to_signature(story), day, thread); })
      .def("forget_before", &Linker::forget_before);
}

}  // namespace storyseg::bindings
