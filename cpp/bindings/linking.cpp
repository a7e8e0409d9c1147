#include "bindings/convert.hpp"
#include "linking/linker.hpp"
#include "linking/wording.hpp"

namespace storyseg::bindings {
namespace {

struct Lexicon {
  std::shared_ptr<const StringIndex> vocabulary;
  Dense<int8_t> vectors;
};

Signature to_signature(const py::bytes& bytes) { return Signature::from_bytes(Text(bytes)); }

}  // namespace

void bind_linking(py::module_& module) {
  py::class_<Lexicon>(module, "Signer")
      .def(py::init([](std::shared_ptr<StringIndex> vocabulary, const Array<int8_t>& vectors) {
             return Lexicon{std::move(vocabulary), to_dense(vectors)};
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
