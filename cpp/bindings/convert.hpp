// Conversions between NumPy's arrays and the kernels' own types. Inputs are copied and then
// checked, so that no array, nor a thread that changes one meanwhile, can lead a kernel outside its
// memory.
#pragma once

#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <limits>
#include <memory>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "base/dense.hpp"
#include "base/parallel.hpp"
#include "base/require.hpp"
#include "base/sparse.hpp"
#include "simd/linear.hpp"

namespace storyseg::bindings {

namespace py = pybind11;

template <class T>
using Array = py::array_t<T, py::array::c_style | py::array::forcecast>;

// Row offsets, column indices, values and the number of columns: storyseg.arrays.Sparse.
using SparseParts = std::tuple<Array<int64_t>, Array<int32_t>, Array<float>, int64_t>;

template <class T>
std::vector<T> to_vector(const Array<T>& array) {
  require(array.ndim() == 1, "expected a one-dimensional array");
  return {array.data(), array.data() + array.size()};
}

template <class T>
Dense<T> to_dense(const Array<T>& array) {
  require(array.ndim() == 2 && array.shape(1) > 0, "expected a matrix with at least one column");
  require(array.shape(1) <= 1 << 24, "a dense matrix may have at most 2^24 columns");
  Dense<T> dense(array.shape(0), array.shape(1));
  const int64_t rows = dense.rows(), columns = dense.columns();
  const int64_t together = columns == dense.stride() ? rows : 1;  // rows with no padding between
  for (int64_t row = 0; row < rows; row += together)
    std::copy_n(array.data() + row * columns, together * columns, dense.row(row));
  if constexpr (std::is_floating_point_v<T>)
    require(simd::are_finite(dense.row(0), rows * dense.stride()),
            "a matrix must hold finite values");
  return dense;
}

inline Sparse to_sparse(const SparseParts& parts) {
  const auto& [offsets, indices, values, columns] = parts;
  Sparse sparse{to_vector(offsets), to_vector(indices), to_vector(values), columns};
  sparse.validate();
  return sparse;
}

// The array takes over the vector's memory.
template <class T>
py::array_t<T> to_array(std::vector<T> values) {
  auto owned = std::make_unique<std::vector<T>>(std::move(values));
  const py::capsule owner(owned.get(), [](void* p) { delete static_cast<std::vector<T>*>(p); });
  const std::vector<T>* held = owned.release();
  return py::array_t<T>(held->size(), held->data(), owner);
}

template <class T>
py::array_t<T> to_array(const Dense<T>& dense) {
  py::array_t<T> array({dense.rows(), dense.columns()});
  for (int64_t row = 0; row < dense.rows(); ++row) {
    std::copy_n(dense.row(row), dense.columns(), array.mutable_data() + row * dense.columns());
  }
  return array;
}

// A property that shows one of an object's lists as a read-only array, or as None if it is empty
// and `may_be_absent`.
template <class Owner, class T>
auto column(std::vector<T> Owner::* member, bool may_be_absent = false) {
  return [=](const py::object& self) -> py::object {
    const std::vector<T>& values = self.cast<const Owner&>().*member;
    if (may_be_absent && values.empty()) return py::none();
    py::array_t<T> view(values.size(), values.data(), self);
    view.attr("setflags")(false);
    return std::move(view);
  };
}

// A str as UTF-8, valid as long as the object lives. JSON can hold a lone surrogate, and UTF-8
// cannot, so a str with one is replaced by a copy that has U+FFFD there.
std::string_view utf8_of(py::object& text);

// Copies any Python sequence of str.
std::vector<std::string> to_strings(const py::handle& texts);

// A pointer to a Python object, which can be dropped without the GIL.
inline std::shared_ptr<py::object> held(py::object object) {
  return {new py::object(std::move(object)), [](py::object* each) {
            const py::gil_scoped_acquire gil;
            delete each;
          }};
}

// Shares the array's memory if its rows need no padding, and copies it otherwise. Sharing is safe,
// since no value in it is used as an index.
inline ByteTable to_table(const Array<int8_t>& array) {
  if (array.ndim() != 2 || array.size() == 0 || array.shape(1) % simd::row_multiple<int8_t> != 0)
    return to_dense(array);
  return {{held(array), array.data()}, array.shape(0), array.shape(1)};
}

inline py::object or_none(double value) {
  return std::isnan(value) ? py::object(py::none()) : py::float_(value);
}

inline py::tuple to_parts(Sparse sparse) {
  return py::make_tuple(to_array(std::move(sparse.offsets)), to_array(std::move(sparse.indices)),
                        to_array(std::move(sparse.values)), sparse.columns);
}

// Returns work(execution), run without the GIL. Ctrl-C stops it with KeyboardInterrupt.
template <class Work>
auto without_gil(int threads, const Work& work) {
  require(threads >= 1, "the number of threads must be positive");
  using Clock = std::chrono::steady_clock;
  // Taking the GIL can mean a wait of 5 ms for another thread, so do it rarely.
  static constexpr std::chrono::milliseconds interval{100};
  auto due = Clock::now() + interval;
  const Execution execution{threads, [&due] {
                              if (Clock::now() < due) return;
                              due = Clock::now() + interval;
                              const py::gil_scoped_acquire gil;
                              if (PyErr_CheckSignals() != 0) throw py::error_already_set();
                            }};
  const py::gil_scoped_release released;
  return work(execution);
}

void bind_cues(py::module_& module);
void bind_reading(py::module_& module);
void bind_columns(py::module_& module);
void bind_text(py::module_& module);
void bind_titles(py::module_& module);
void bind_linking(py::module_& module);
void bind_live(py::module_& module);
void bind_pipeline(py::module_& module);
void bind_graph(py::module_& module);
void bind_topics(py::module_& module);
void bind_fusion(py::module_& module);
void bind_search(py::module_& module);

}  // namespace storyseg::bindings
