#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <utility>
#include <vector>

#include "simd/layout.hpp"

namespace storyseg {

// An allocator that aligns to a cache line. It aligns by hand, since aligned `new` bypasses the
// allocator's caches and takes five times as long.
template <class T>
struct CacheAligned {
  using value_type = T;
  static constexpr size_t line = 64;
  CacheAligned() = default;
  template <class U>
  CacheAligned(const CacheAligned<U>&) {}
  T* allocate(size_t count) {
    auto* memory = static_cast<uint8_t*>(::operator new(count * sizeof(T) + line));
    const size_t skipped = line - reinterpret_cast<uintptr_t>(memory) % line;
    memory[skipped - 1] = static_cast<uint8_t>(skipped);
    return reinterpret_cast<T*>(memory + skipped);
  }
  void deallocate(T* values, size_t) {
    auto* aligned = reinterpret_cast<uint8_t*>(values);
    ::operator delete(aligned - aligned[-1]);
  }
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
