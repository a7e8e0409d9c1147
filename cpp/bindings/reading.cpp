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

std::vector<size_t> lines_with_times(const py::list& lines) {
  std::vector<size_t> found;
  for (size_t at = 0; at < lines.size(); ++at) {
    py::object line = lines[at];
    if (reading::may_hold_a_time(utf8_of(line))) found.push_back(at);
  }
  return found;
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
      .def("keep_in_file_order", &keep_in_file_order)
      .def("drop_repeats",
           [](Recording& self) {
             drop_repeats(self.cues, [](Text line) { return std::string(line); }, false);
           })
      .def("drop_markup",
           [](Recording& self, const Entities& entities) {
             const Markup markup{Markup::loose, entities};
             for (Cue& cue : self.cues) {
               if (has_markup(cue.text)) cue.text = plain_text(cue.text, markup);
             }
           })
      .def("text_with",
           [](const Recording& self, const std::string& part) {
             std::string text;
             for (const Cue& cue : self.cues) {
               if (contains(cue.text, part)) text.append(cue.text).append(" ");
             }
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
  module.def("merged_channels", [](const std::vector<Recording*>& channels) {
    std::vector<Recording> taken;
    for (Recording* each : channels) {
      require(each != nullptr, "each channel must be a recording");
      taken.push_back(std::exchange(*each, {}));
    }
    return merged_channels(std::move(taken));
  });
  module.def("parse_clock", [](py::object stamp) { return or_none(parse_clock(utf8_of(stamp))); });
  module.def("is_captions", [](py::object head) { return is_captions(utf8_of(head)); });
  module.def("read_captions", [](py::object given, const Entities& entities) {
    const Text text = utf8_of(given);
    const py::gil_scoped_release released;
    return read_captions(text, entities);
  });
  module.def("with_plain_line_ends",
             [](py::object text) { return with_plain_line_ends(utf8_of(text)); });
  module.def("without_markup", [](py::object text, const Entities& entities) {
    return without_markup(utf8_of(text), {Markup::loose, entities});
  });
  module.def("lines_with_times", &lines_with_times);
  module.def("read_lines", &bindings::read_lines);
}

}  // namespace storyseg::bindings
