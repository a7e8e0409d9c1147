#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <utility>
#include <vector>

#include "simd/layout.hpp"

namespace storyseg {

// An allocator that aligns to a cache line.
template <class T>
struct CacheAligned {
  using value_type = T;
  static constexpr std::align_val_t alignment{64};
  CacheAligned() = default;
  template <class U>
  CacheAligned(const CacheAligned<U>&) {}
  T* allocate(size_t count) {
    return static_cast<T*>(::operator new(count * sizeof(T), alignment));
  }
  void deallocate(T* memory, size_t) { ::operator delete(memory, alignment); }
  bool operator==(const CacheAligned&) const { return true; }
  bool operator!=(const CacheAligned&) const { return false; }
};

// A row-major matrix whose rows are padded with zeros to whole SIMD vectors, so that kernels need
// no scalar loop for the remainder.
template <class T>
class Dense {
 public:
  Dense() = default;
  Dense(int64_t rows, int64_t columns)
      : rows_(rows),
        columns_(columns),
        stride_((columns + simd::row_multiple<T> - 1) / simd::row_multiple<T> *
                simd::row_multiple<T>),
        values_(rows * stride_) {}

  int64_t rows() const { return rows_; }
  int64_t columns() const { return columns_; }
  int64_t stride() const { return stride_; }
  T* row(int64_t index) { return values_.data() + index * stride_; }
  const T* row(int64_t index) const { return values_.data() + index * stride_; }

 private:
  int64_t rows_ = 0, columns_ = 0, stride_ = 0;
  std::vector<T, CacheAligned<T>> values_;
};

// A large table of bytes that is only read, and so may lie in memory that another object owns.
class ByteTable {
 public:
  // Shares `values` without a copy. Its rows must already be a whole number of SIMD vectors long.
  ByteTable(std::shared_ptr<const int8_t> values, int64_t rows, int64_t columns)
      : values_(std::move(values)), rows_(rows), columns_(columns), stride_(columns) {}
  ByteTable(Dense<int8_t> own) : rows_(own.rows()), columns_(own.columns()), stride_(own.stride()) {
    const auto held = std::make_shared<Dense<int8_t>>(std::move(own));
    values_ = {held, held->row(0)};
  }

  int64_t rows() const { return rows_; }
  int64_t columns() const { return columns_; }
  int64_t stride() const { return stride_; }
  const int8_t* row(int64_t index) const { return values_.get() + index * stride_; }

 private:
  std::shared_ptr<const int8_t> values_;
  int64_t rows_, columns_, stride_;
};

}  // namespace storyseg
