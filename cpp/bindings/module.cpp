// storyseg._core. Its functions are described in python/storyseg/_core.pyi.
#include "bindings/convert.hpp"
#include "search/search.hpp"
#include "simd/dispatch.hpp"
#include "simd/peak.hpp"

namespace storyseg::bindings {

std::string_view utf8_of(py::object& text) {
  if (!PyUnicode_Check(text.ptr())) throw py::type_error("expected a str");
  Py_ssize_t size;
  if (const char* bytes = PyUnicode_AsUTF8AndSize(text.ptr(), &size))
    return {bytes, static_cast<size_t>(size)};
  if (!PyErr_ExceptionMatches(PyExc_UnicodeError)) throw py::error_already_set();
  PyErr_Clear();
  text = text.attr("encode")("utf-32", "surrogatepass").attr("decode")("utf-32", "replace");
  return utf8_of(text);
}

std::vector<std::string> to_strings(const py::handle& texts) {
  std::vector<std::string> strings;
  for (py::handle each : texts) {
    py::object text = py::reinterpret_borrow<py::object>(each);
    strings.emplace_back(utf8_of(text));
  }
  return strings;
}

double multiply_add(int threads) {
  return without_gil(threads, [&](const Execution& on) {
    std::vector<double> flops(threads);
    parallel_for(threads, on, [&](int64_t thread) { flops[thread] = simd::multiply_add(1 << 23); });
    return flops[0] * threads;
  });
}

}  // namespace storyseg::bindings

PYBIND11_MODULE(_core, module) {
  using namespace storyseg;
  namespace py = pybind11;
  module.def("instruction_set", &simd::selected_set);
  module.def("instruction_sets", &simd::available_sets);
  module.def("select_instruction_set", &simd::select_set);
  module.def("multiply_add", &bindings::multiply_add);
  py::register_local_exception_translator([](std::exception_ptr thrown) {
    try {
      std::rethrow_exception(thrown);
    } catch (const InputError& error) {
      py::set_error(py::module_::import("storyseg.errors").attr("InputError"), error.what());
    }
  });
  py::register_local_exception<NoPartition>(module, "NoPartition", PyExc_ValueError);
  bindings::bind_cues(module);
  bindings::bind_reading(module);
  bindings::bind_columns(module);
  bindings::bind_text(module);
  bindings::bind_graph(module);
  bindings::bind_topics(module);
  bindings::bind_search(module);
  bindings::bind_titles(module);
  bindings::bind_pipeline(module);
  bindings::bind_fusion(module);
  bindings::bind_linking(module);
  bindings::bind_live(module);
}
