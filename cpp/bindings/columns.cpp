// From the columns of a table, a data frame or a JSON list to cues, with no Python for each row.
#include "bindings/cues.hpp"
#include "reading/time_cells.hpp"
#include "reading/tokens.hpp"

namespace storyseg::bindings {
namespace {

using reading::Cue;
using reading::Fault;
using reading::Recording;

enum Field { text_field, start_field, end_field, duration_field, speaker_field };
using Row = std::array<py::handle, 5>;  // null where there is no such cell

// Asking about floats last is quicker, since only for them must Python look through subclasses.
bool is_float(py::handle cell) {
  return !PyUnicode_Check(cell.ptr()) && !PyLong_Check(cell.ptr()) && PyFloat_Check(cell.ptr());
}

bool is_absent(py::handle cell) {
  if (!cell || cell.is_none()) return true;
  return is_float(cell) && std::isnan(PyFloat_AS_DOUBLE(cell.ptr()));
}

// A cell's text, as a spreadsheet would show it. pandas has several values that mean "missing".
std::string spelling_of(py::handle cell) {
  if (is_absent(cell)) return "";
  auto spelt = py::reinterpret_borrow<py::object>(cell);
  if (PyUnicode_Check(cell.ptr())) return std::string(utf8_of(spelt));
  spelt = py::str(cell);
  const Text text = utf8_of(spelt);
  return text == "<NA>" || text == "NaT" ? "" : std::string(text);
}

class RowReader {
 public:
  explicit RowReader(bool is_grouped) : is_grouped_(is_grouped) {}

  // Its times are in the cells' own unit.
  Cue cue(const Row& row) {
    has_lost_a_time = false;
    Cue cue{spelling_of(row[text_field]), start_of(row), time_of(row[end_field])};
    if (is_known(range_end_)) cue.end = range_end_;
    const double duration = time_of(row[duration_field]);
    if (!is_known(cue.end)) cue.end = std::rint((cue.start + duration) * 1e6) / 1e6;
    if (!row[speaker_field].is(last_speaker_cell_)) {
      last_speaker_cell_ = py::reinterpret_borrow<py::object>(row[speaker_field]);
      last_speaker_ = speaker_of(row[speaker_field]);
    }
    cue.speaker = last_speaker_;
    return cue;
  }

  // True if the latest row had a time that could not be read.
  bool has_lost_a_time = false;
  int64_t times = 0, times_with_units = 0;

 private:
  double start_of(const Row& row) {
    range_end_ = no_time;
    const py::handle cell = row[start_field];
    if (!row[end_field] && cell && PyUnicode_Check(cell.ptr())) {
      const std::string spelt = spelling_of(cell);
      const auto range = reading::as_range(spelt);
      if (range && !is_known(reading::read_time_cell(spelt, false).time)) {
        range_end_ = counted(reading::read_time_cell(range->second, false));
        return counted(reading::read_time_cell(range->first, false));
      }
    }
    return time_of(cell);
  }

  double time_of(py::handle cell) {
    if (is_absent(cell)) return no_time;
    if (is_float(cell) || PyLong_Check(cell.ptr()))
      return counted({to_time(py::reinterpret_borrow<py::object>(cell))});
    const std::string spelt = spelling_of(cell);
    if (is_blank(spelt)) return no_time;
    if (!PyUnicode_Check(cell.ptr()) && py::hasattr(cell, "total_seconds"))
      return counted({to_time(cell.attr("total_seconds")()), true});
    return counted(reading::read_time_cell(spelt, is_grouped_));
  }

  double counted(reading::TimeCell cell) {
    ++times;
    times_with_units += cell.has_unit;
    const bool is_readable = std::abs(cell.time) <= latest_time;
    has_lost_a_time |= !is_readable;
    return is_readable ? cell.time : no_time;
  }

  // A data frame turns speaker 1 into 1.0, which is undone here. An object is not taken as a name.
  static std::string speaker_of(py::handle cell) {
    if (is_absent(cell) || PyDict_Check(cell.ptr()) || PyList_Check(cell.ptr())) return "";
    if (is_float(cell) || PyLong_Check(cell.ptr())) {
      const double number = to_time(py::reinterpret_borrow<py::object>(cell));
      if (is_known(number)) return std::to_string(static_cast<int64_t>(number));
    }
    return std::string(strip(spelling_of(cell)));
  }

  const bool is_grouped_;
  double range_end_ = no_time;
  py::object last_speaker_cell_;
  std::string last_speaker_;
};

// Null where a key or an index is not there. Negative indices count from the end.
py::handle value_at(py::handle value, const py::tuple& path) {
  for (py::handle step : path) {
    if (PyDict_Check(value.ptr())) {
      value = PyDict_GetItem(value.ptr(), step.ptr());
    } else if ((PyList_Check(value.ptr()) || PyTuple_Check(value.ptr())) &&
               PyLong_Check(step.ptr())) {
      const Py_ssize_t size = PySequence_Fast_GET_SIZE(value.ptr()),
                       at = PyLong_AsSsize_t(step.ptr());
      const bool is_within = -size <= at && at < size;
      value = is_within ? PySequence_Fast_GET_ITEM(value.ptr(), at < 0 ? at + size : at) : nullptr;
    } else {
      return nullptr;
    }
    if (!value) return nullptr;
  }
  return value;
}

// In one pass, since fetching an item from memory is most of the work.
std::vector<std::optional<py::tuple>> columns_of(
    const py::list& items, const std::vector<std::optional<py::tuple>>& paths) {
  std::vector<std::optional<py::tuple>> columns(paths.size());
  for (size_t field = 0; field < paths.size(); ++field) {
    if (paths[field]) columns[field] = py::tuple(items.size());
  }
  for (size_t at = 0; at < items.size(); ++at) {
    for (size_t field = 0; field < paths.size(); ++field) {
      if (!paths[field]) continue;
      const py::handle value = value_at(PyList_GET_ITEM(items.ptr(), at), *paths[field]);
      PyTuple_SET_ITEM(columns[field]->ptr(), at,
                       (value ? value : py::handle(Py_None)).inc_ref().ptr());
    }
  }
  return columns;
}

// Takes the hashes of an object's keys, and tells whether they differ from those that were there.
bool take_keys(py::handle item, std::vector<Py_hash_t>& hashes) {
  hashes.resize(PyDict_Size(item.ptr()));
  bool differ = false;
  PyObject* key;
  for (Py_ssize_t place = 0, i = 0; PyDict_Next(item.ptr(), &place, &key, nullptr); ++i) {
    const Py_hash_t hash = PyObject_Hash(key);
    differ |= std::exchange(hashes.at(i), hash) != hash;
  }
  return differ;
}

py::dict sample_values(const py::list& items) {
  py::dict samples;
  std::vector<Py_hash_t> last_keys;
  std::vector<py::object> still_absent;  // the keys that have had no value so far
  for (py::handle item : items) {
    if (!PyDict_Check(item.ptr())) continue;
    const auto has_value = [&](py::handle key) {
      return !is_absent(PyDict_GetItem(item.ptr(), key.ptr()));
    };
    if (!take_keys(item, last_keys) &&
        std::none_of(still_absent.begin(), still_absent.end(), has_value))
      continue;
    still_absent.clear();
    for (const auto& [key, value] : py::reinterpret_borrow<py::dict>(item)) {
      if (!is_absent(PyDict_GetItem(samples.ptr(), key.ptr()))) continue;
      samples[key] = value;
      if (is_absent(value)) still_absent.push_back(py::reinterpret_borrow<py::object>(key));
    }
  }
  return samples;
}

// Each holds a reference to its cells, so that none can go while it is read.
using Columns = std::array<std::optional<py::tuple>, 5>;
using Paths = std::array<std::optional<py::tuple>, 5>;

Row cells_in_row(const Columns& columns, size_t at) {
  Row row;
  for (size_t field = 0; field < row.size(); ++field) {
    if (columns[field]) row[field] = PyTuple_GET_ITEM(columns[field]->ptr(), at);
  }
  return row;
}

bool has_grouped_times(const Columns& columns, size_t rows, bool are_milliseconds) {
  std::vector<Text> cells;
  for (size_t at = 0; at < rows; ++at) {
    const Row row = cells_in_row(columns, at);
    for (py::handle cell : {row[start_field], row[end_field]}) {
      Py_ssize_t size;
      const bool is_string = cell && PyUnicode_Check(cell.ptr());
      if (const char* bytes = is_string ? PyUnicode_AsUTF8AndSize(cell.ptr(), &size) : nullptr)
        cells.emplace_back(bytes, size);
    }
  }
  PyErr_Clear();  // the str has a lone surrogate, so it is not a time
  return reading::are_grouped(cells, are_milliseconds);
}

std::vector<Cue> timed_words_of(const Cue& segment, const py::tuple& words, const Paths& paths) {
  RowReader reader(false);
  std::vector<Cue> pieces;
  for (py::handle word : words) {
    Row row;
    for (size_t field = 0; field < row.size(); ++field) {
      if (paths[field]) row[field] = value_at(word, *paths[field]);
    }
    pieces.push_back(reader.cue(row));
  }
  return reading::timed_words(segment, pieces);
}

bool is_text(py::handle cell) {
  return PyUnicode_Check(cell.ptr()) || PyLong_CheckExact(cell.ptr()) || PyFloat_Check(cell.ptr());
}

// See _core.pyi.
std::pair<Recording, bool> read_columns(const Columns& columns, bool are_milliseconds,
                                        const std::optional<std::vector<int64_t>>& lines,
                                        const std::optional<py::tuple>& words, const Paths& paths) {
  require(columns[text_field].has_value(), "there must be a column of text");
  const size_t rows = columns[text_field]->size();
  for (const auto& column : columns)
    require(!column || column->size() == rows, "the columns must be of one length");
  require((!lines || lines->size() == rows) && (!words || words->size() == rows),
          "there must be lines and words for each row");
  RowReader reader(has_grouped_times(columns, rows, are_milliseconds));
  Recording recording;
  recording.cues.reserve(rows);
  for (size_t at = 0; at < rows; ++at) {
    const Row row = cells_in_row(columns, at);
    Cue cue = reader.cue(row);
    const bool has_text = lines ? !is_blank(cue.text) : is_text(row[text_field]);
    if (reader.has_lost_a_time || (!has_text && !lines)) {
      recording.report(
          has_text ? Fault::untimed : Fault::unreadable,
          lines ? "line " + std::to_string((*lines)[at]) : "item " + std::to_string(at + 1));
    }
    if (!has_text) continue;
    if (PyObject* own = words ? PyTuple_GET_ITEM(words->ptr(), at) : nullptr;
        own && PyList_Check(own))
      cue.parts = timed_words_of(cue, py::reinterpret_borrow<py::object>(own), paths);
    recording.cues.push_back(std::move(cue));
  }
  return {std::move(recording), 2 * reader.times_with_units > reader.times};
}

}  // namespace

void bind_columns(py::module_& module) {
  module.def("columns_of", &columns_of);
  module.def("sample_values", &sample_values);
  module.def("read_columns", &read_columns);
  module.def("is_time_cell", [](py::object cell) {
    const Text spelt = utf8_of(cell);
    const auto range = reading::as_range(spelt);
    const auto is_time = [](Text part) {
      return reading::read_time_cell(part, false).time <= latest_time;
    };
    return is_time(spelt) ||
           (range && is_time(range->first) && (is_time(range->second) || is_blank(range->second)));
  });
}

}  // namespace storyseg::bindings
