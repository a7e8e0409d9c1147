#include "bindings/cues.hpp"
#include "reading/captions.hpp"
#include "reading/plain.hpp"
#include "reading/rolling.hpp"
#include "reading/tidy.hpp"
#include "reading/timeline.hpp"
#include "reading/times.hpp"
#include "reading/tokens.hpp"

namespace storyseg::bindings {
namespace {

using reading::Cue;
using reading::Fault;
using reading::Recording;

// For each of text, start, end, duration and speaker, its possible keys in order of preference.
using Synonyms = std::array<std::vector<py::str>, 5>;

// The objects of a JSON list, whatever their keys are called.
class Items {
 public:
  Items(const py::list& items, const Synonyms& synonyms) {
    const py::set present;
    std::vector<PyObject*> last_keys;
    for (py::handle item : items) {
      if (!PyDict_Check(item.ptr()) || !take_keys(item, last_keys)) continue;
      present.attr("update")(item);
      for (size_t field = 0; field < keys_.size(); ++field) {
        const auto found = std::find_if(synonyms[field].begin(), synonyms[field].end(),
                                        [&](const py::str& key) { return present.contains(key); });
        if (found != synonyms[field].end()) keys_[field] = *found;
      }
    }
  }

  py::tuple keys() const {
    py::tuple names(keys_.size());
    for (size_t field = 0; field < keys_.size(); ++field)
      names[field] = keys_[field] ? keys_[field] : py::none();
    return names;
  }

  // None if it has no text.
  std::optional<Cue> cue(py::handle item) const {
    if (!PyDict_Check(item.ptr())) return std::nullopt;
    py::object said = get(item, text), name = get(item, speaker);
    // A spreadsheet or a data frame may have made a number of it.
    if (said && (PyLong_CheckExact(said.ptr()) || PyFloat_CheckExact(said.ptr())))
      said = py::str(said);
    if (!said || !PyUnicode_Check(said.ptr())) return std::nullopt;
    Cue cue{std::string(utf8_of(said)), to_time(get(item, start)), to_time(get(item, end))};
    cue.end = reading::or_else(cue.end, cue.start + to_time(get(item, duration)));
    if (name && PyFloat_Check(name.ptr()) && std::abs(PyFloat_AS_DOUBLE(name.ptr())) < 1e9)
      name = py::int_(name);
    if (name && (PyUnicode_Check(name.ptr()) || PyLong_Check(name.ptr())))
      cue.speaker = utf8_of(name = py::str(name));
    return cue;
  }

  bool has_lost_a_time(py::handle item, const Cue& cue) const {
    const auto is_given = [&](Field field) {
      const py::object value = get(item, field);
      return value && !value.is_none() && !value.equal(py::str());
    };
    return (!is_known(cue.start) && is_given(start)) || (!is_known(cue.end) && is_given(end));
  }

 private:
  enum Field { text, start, end, duration, speaker };

  py::object get(py::handle item, size_t field) const {
    return py::reinterpret_borrow<py::object>(
        keys_[field] ? PyDict_GetItem(item.ptr(), keys_[field].ptr()) : nullptr);
  }

  // Whether they differ from those that were there. A JSON parser makes each distinct key once.
  static bool take_keys(py::handle item, std::vector<PyObject*>& keys) {
    keys.resize(PyDict_Size(item.ptr()));
    bool differ = false;
    PyObject* key;
    for (Py_ssize_t place = 0, i = 0; PyDict_Next(item.ptr(), &place, &key, nullptr); ++i)
      differ |= std::exchange(keys[i], key) != key;
    return differ;
  }

  std::array<py::object, 5> keys_;
};

std::vector<Cue> timed_words_of(const Cue& segment, const py::list& words,
                                const Synonyms& synonyms) {
  const Items reader(words, synonyms);
  std::vector<Cue> pieces;
  for (py::handle word : words) {
    if (std::optional<Cue> piece = reader.cue(word)) pieces.push_back(std::move(*piece));
  }
  return reading::timed_words(segment, pieces);
}

Recording read_items(const py::list& items, const Synonyms& synonyms) {
  const Items reader(items, synonyms);
  const py::str words_key("words");
  Recording recording;
  recording.cues.reserve(items.size());
  for (size_t index = 0; index < items.size(); ++index) {
    const py::object item = items[index];
    std::optional<Cue> cue = reader.cue(item);
    if (!cue || reader.has_lost_a_time(item, *cue))
      recording.report(cue ? Fault::untimed : Fault::unreadable,
                       "item " + std::to_string(index + 1));
    if (!cue) continue;
    PyObject* words = PyDict_GetItem(item.ptr(), words_key.ptr());
    if (words && PyList_Check(words))
      cue->parts = timed_words_of(*cue, py::reinterpret_borrow<py::list>(words), synonyms);
    recording.cues.push_back(std::move(*cue));
  }
  return recording;
}

Recording read_lines(const py::list& lines, const py::dict& stamped) {
  std::vector<py::object> owners(lines.size());
  std::vector<Text> texts;
  for (size_t i = 0; i < owners.size(); ++i) texts.push_back(utf8_of(owners[i] = lines[i]));
  std::vector<Cue> cues = to_cues(stamped.attr("values")(), "stamp", 1);
  std::map<size_t, Cue> by_line;
  for (const auto& [line, _] : stamped)
    by_line.emplace(line.cast<size_t>(), std::move(cues.at(by_line.size())));
  const py::gil_scoped_release released;
  return {reading::read_lines(texts, std::move(by_line)), {}, 1};
}

}  // namespace

void bind_reading(py::module_& module) {
  using namespace reading;
  // A Recording can be changed, so only the reader that made it may hold it.
  using Released = py::call_guard<py::gil_scoped_release>;
  py::enum_<Fault>(module, "Fault")
      .value("untimed", Fault::untimed)
      .value("unreadable", Fault::unreadable)
      .value("wrong_hour", Fault::wrong_hour)
      .value("clock_restart", Fault::clock_restart);
  py::class_<Recording>(module, "Recording")
      .def(py::init<>())
      .def("__len__", [](const Recording& self) { return self.cues.size(); })
      .def(
          "extend",
          [](Recording& self, const py::iterable& values, const std::string& what) {
            for (Cue& cue : to_cues(values, what, 1)) self.cues.push_back(std::move(cue));
          },
          py::arg("cues"), py::arg("what") = "cue")
      .def("report", &Recording::report)
      .def_readonly("faults", &Recording::faults)
      .def("time_unit",
           [](const Recording& self, std::optional<int> usual) {
             const TimeUnit unit = time_unit_of(self.cues, usual);
             return std::pair(unit.per_second, unit.example);
           })
      .def("rescale",
           [](Recording& self, int per_second) {
             rescale(self.cues, per_second, 0);
             self.per_second = per_second;
           })
      .def_readonly("per_second", &Recording::per_second)
      .def("put_in_time_order", &put_in_time_order, py::arg("one_voice"))
      .def("drop_repeats",
           [](Recording& self) {
             drop_repeats(self.cues, [](Text line) { return std::string(line); }, false);
           })
      .def("drop_markup",
           [](Recording& self, const Entities& entities) {
             const Markup markup{Markup::loose, entities};
             for (Cue& cue : self.cues) cue.text = plain_text(cue.text, markup);
           })
      .def("text_with_ampersands",
           [](const Recording& self) {
             std::string text;
             for (const Cue& cue : self.cues) text += contains(cue.text, "&") ? cue.text : "";
             return text;
           })
      .def("decode_entities",
           [](Recording& self, const Entities& entities) {
             const Markup markup{Markup::entities_alone, entities};
             for (Cue& cue : self.cues) {
               if (contains(cue.text, "&")) cue.text = without_markup(cue.text, markup);
             }
           })
      .def(
          "make_words_of_tokens",
          [](Recording& self, bool are_pieces) {
            unfold_parts(self.cues);
            join_pieces(self.cues, are_pieces);
            glue_tokens(self.cues);
          },
          Released())
      .def("tidied", [](const Recording& self) { return tidy(self.cues); }, Released());
  module.def("merged_channels", &merged_channels);
  module.def("parse_clock", [](py::object stamp) { return or_none(parse_clock(utf8_of(stamp))); });
  module.def("is_captions", [](py::object head) { return is_captions(utf8_of(head)); });
  module.def("read_captions", [](py::object given, const Entities& entities) {
    const Text text = utf8_of(given);
    const py::gil_scoped_release released;
    return read_captions(text, entities);
  });
  module.def("read_lines", &bindings::read_lines);
  module.def("item_keys", [](const py::list& items, const Synonyms& synonyms) {
    return Items(items, synonyms).keys();
  });
  module.def("read_items", &read_items);
}

}  // namespace storyseg::bindings
