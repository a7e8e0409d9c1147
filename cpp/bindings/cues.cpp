#include "bindings/cues.hpp"

#include "reading/tidy.hpp"
#include "reading/timeline.hpp"
#include "reading/times.hpp"
#include "text/word_scanner.hpp"

namespace storyseg::bindings {
namespace {

bool is_missing(const py::object& value) {  // NaN is pandas' missing value
  return !value || value.is_none() ||
         (PyFloat_Check(value.ptr()) && std::isnan(PyFloat_AS_DOUBLE(value.ptr())));
}

class CueChecker {
 public:
  reading::Cue checked(py::handle value) const {
    auto [text, start, end, speaker, mark] = fields_of(value);
    if (!text || !PyUnicode_Check(text.ptr())) throw InputError("has no text");
    reading::Cue cue{std::string(utf8_of(text)), checked_time(start), checked_time(end)};
    if (!is_missing(speaker)) cue.speaker = utf8_of(speaker = py::str(speaker));
    if (mark) cue.mark = static_cast<Mark>(std::clamp<int>(py::int_(mark), no_mark, story_mark));
    return cue;
  }

 private:
  using Fields = std::array<py::object, 5>;

  Fields fields_of(py::handle value) const {
    Fields fields;
    if (PyUnicode_Check(value.ptr())) {
      fields[0] = py::reinterpret_borrow<py::object>(value);
    } else if ((PyTuple_Check(value.ptr()) || PyList_Check(value.ptr())) &&
               py::len(value) - 1 < fields.size()) {
      for (size_t i = 0, size = py::len(value); i < size; ++i)
        fields[i] = py::reinterpret_borrow<py::sequence>(value)[i];
    } else if (PyDict_Check(value.ptr()) ||
               py::isinstance(value, py::module_::import("collections.abc").attr("Mapping"))) {
      const py::dict items = py::reinterpret_borrow<py::object>(value);
      for (size_t i = 0; i < keys_.size(); ++i)
        fields[i] = py::reinterpret_borrow<py::object>(PyDict_GetItem(items.ptr(), keys_[i].ptr()));
    } else {
      throw InputError("is not text, a (text, start, end) tuple or a mapping");
    }
    return fields;
  }

  static double checked_time(const py::object& value) {
    if (is_missing(value)) return no_time;
    const double time = to_time(value);
    if (is_known(time)) return time;
    py::object spelt = py::str(value);
    throw InputError("has the time '" + std::string(first_characters(utf8_of(spelt), 40)) +
                     "', which is not in seconds");
  }

  const std::array<py::str, 4> keys_{"text", "start", "end", "speaker"};
};

py::tuple row_of(const Cues& cues, int64_t cue) {
  if (cue < 0 || cue >= cues.size()) throw py::index_error("there is no such cue");
  const py::object speaker =
      cues.speakers[cue] < 0 ? py::object(py::none()) : py::str(cues.speaker_of(cue));
  return py::make_tuple(cues.text_of(cue), or_none(cues.starts[cue]), or_none(cues.ends[cue]),
                        speaker, cues.marks[cue]);
}

Cues with_marks(Cues cues, const Array<uint8_t>& marks) {
  require(marks.size() == cues.size(), "there must be a mark for each cue");
  cues.marks = to_vector(marks);
  for (uint8_t& mark : cues.marks) mark = std::min<uint8_t>(mark, story_mark);
  return cues;
}

}  // namespace

double to_time(py::object value) {
  if (!value || value.is_none() || PyBool_Check(value.ptr())) return no_time;
  if (PyUnicode_Check(value.ptr()))
    return reading::parse_clock(strip_right(strip(utf8_of(value)), U"s"));
  const double time = PyFloat_AsDouble(value.ptr());
  if (time == -1 && PyErr_Occurred()) {
    PyErr_Clear();
    return no_time;
  }
  return std::abs(time) <= latest_time ? time : no_time;
}

std::vector<reading::Cue> to_cues(const py::iterable& values, const std::string& what,
                                  int64_t first) {
  const CueChecker checker;
  std::vector<reading::Cue> cues;
  for (py::handle value : values) {
    try {
      cues.push_back(checker.checked(value));
    } catch (const InputError& error) {
      throw InputError(what + " " + std::to_string(first + cues.size()) + " " + error.what());
    }
  }
  return cues;
}

reading::Cue to_cue(py::handle value) {
  try {
    return CueChecker().checked(value);
  } catch (const InputError& error) {
    throw InputError(std::string("the cue ") + error.what());
  }
}

void bind_cues(py::module_& module) {
  module.attr("LATEST_TIME") = latest_time;
  py::class_<Cues, std::shared_ptr<Cues>>(module, "Cues")
      .def(py::init([](const py::iterable& values, const std::string& what, int64_t first) {
        return reading::as_given(to_cues(values, what, first));
      }))
      .def("__len__", &Cues::size)
      .def("row", &row_of)
      .def_readonly("text", &Cues::text)
      .def_property_readonly("marks", column(&Cues::marks))
      .def("with_marks", &with_marks)
      .def("from_offset", &reading::from_offset)
      .def("has_times",
           [](const Cues& cues) {
             return std::any_of(cues.starts.begin(), cues.starts.end(), is_known);
           })
      .def("bytes", [](const Cues& cues) { return cues.text.size(); });
  module.def("count_words", [](py::object text) { return count_words(utf8_of(text)); });
}

}  // namespace storyseg::bindings
