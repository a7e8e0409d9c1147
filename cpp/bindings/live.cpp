#include <mutex>

#include "bindings/cues.hpp"
#include "bindings/fields.hpp"
#include "live/stream.hpp"
#include "reading/caption_feed.hpp"

namespace storyseg::bindings {
namespace {

struct SharedStream {
  Stream stream;
  std::mutex lock = {};

  template <class Step>
  py::list stories_after(const Step& step) {
    std::vector<Story> stories;
    {
      const py::gil_scoped_release released;
      const std::lock_guard<std::mutex> guard(lock);
      step();
      stories = stream.take();
    }
    return stories.empty() ? py::list() : to_rows(stories);
  }
};

py::list to_tuples(const std::vector<reading::Cue>& cues) {
  py::list rows;
  for (const reading::Cue& cue : cues) {
    rows.append(py::make_tuple(cue.text, or_none(cue.start), or_none(cue.end), cue.speaker,
                               static_cast<int>(cue.mark)));
  }
  return rows;
}

}  // namespace

void bind_live(py::module_& module) {
  py::class_<SharedStream>(module, "Stream")
      .def(py::init([](const Pipeline& pipeline, const py::object& options, double delay) {
        return new SharedStream{Stream(pipeline, to_request(options), delay)};
      }))
      .def("push",
           [](SharedStream& self, py::handle value) {
             const reading::Cue cue = to_cue(value);
             return self.stories_after([&] { self.stream.push(cue); });
           })
      .def("tick",
           [](SharedStream& self, double time) {
             require(std::abs(time) <= latest_time, "a time must be in seconds");
             return self.stories_after([&] { self.stream.tick(time); });
           })
      .def("fall_silent",
           [](SharedStream& self, double seconds) {
             require(seconds >= 0 && seconds <= latest_time, "a silence must be in seconds");
             return self.stories_after([&] { self.stream.fall_silent(seconds); });
           })
      .def("close",
           [](SharedStream& self) { return self.stories_after([&] { self.stream.close(); }); });
  py::class_<reading::CaptionFeed>(module, "CaptionFeed")
      .def(py::init())
      .def("add",
           [](reading::CaptionFeed& self, py::object text, const reading::Entities& entities,
              bool is_stray) { return to_tuples(self.add(utf8_of(text), entities, is_stray)); })
      .def("flush", [](reading::CaptionFeed& self) { return to_tuples(self.flush()); });
  module.def("cue_tuples",
             [](const reading::Recording& recording) { return to_tuples(recording.cues); });
}

}  // namespace storyseg::bindings
