// Copies the fields of Python's recipes and options into the core's structs.
#pragma once

#include "bindings/convert.hpp"
#include "pipeline/pipeline.hpp"

// For use in a `copy_fields(FieldReader& from, Struct& to)`: copies the field of this name.
#define STORYSEG_COPY(name) to.name = from.take(#name).cast<decltype(to.name)>()

namespace storyseg::bindings {

// Hands out the fields of a msgspec struct or a dataclass, and remembers which were asked for. So a
// field that is added in Python and forgotten in the bindings is an error, and not a silent 0.
class FieldReader {
 public:
  explicit FieldReader(py::object object) : object_(std::move(object)) {}

  py::object take(const char* name) {
    taken_.emplace_back(name);
    return object_.attr(name);
  }

  // Throws TypeError if the object has a field that `take` was never asked for.
  void require_all_taken() const {
    const bool is_struct = py::hasattr(object_, "__struct_fields__");
    for (py::handle field :
         object_.attr(is_struct ? "__struct_fields__" : "__dataclass_fields__")) {
      const auto name = field.cast<std::string_view>();
      if (std::find(taken_.begin(), taken_.end(), name) != taken_.end()) continue;
      const auto type = py::type::of(object_).attr("__name__").cast<std::string>();
      throw py::type_error("the core does not copy " + type + "." + std::string(name) +
                           ": add it to the C++ struct, and to its copy_fields in cpp/bindings/");
    }
  }

 private:
  py::object object_;
  std::vector<std::string_view> taken_;
};

// The C++ twin of a Python struct. Each type needs a `copy_fields` in this namespace.
template <class Struct>
Struct copied(const py::object& object) {
  FieldReader from(object);
  Struct to{};
  copy_fields(from, to);
  from.require_all_taken();
  return to;
}

// Converts a storyseg.text.Cutter.
Cutter to_cutter(const py::object& cutter);
// Converts a storyseg.options.Options.
Request to_request(const py::object& options);
// A tuple for each story, in the order of the fields of storyseg.Story.
py::list to_rows(const std::vector<Story>& stories);

}  // namespace storyseg::bindings
