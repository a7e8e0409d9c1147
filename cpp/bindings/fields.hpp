// Copying a Python object's attributes into the members of the same names.
#pragma once

#include "bindings/convert.hpp"
#include "pipeline/pipeline.hpp"

// Expects the object as `from` and the struct as `to`.
#define STORYSEG_COPY(name) to.name = from.attr(#name).cast<decltype(to.name)>()

namespace storyseg::bindings {

// From a storyseg.text.Cutter.
Cutter to_cutter(const py::object& cutter);
// From a storyseg.options.Options.
Request to_request(const py::object& options);
// In the order of the fields of storyseg.Story.
py::list to_rows(const std::vector<Story>& stories);

}  // namespace storyseg::bindings
