#pragma once

#include <cstddef>
#include <cstdint>
#include <new>
#include <vector>

#include "simd/layout.hpp"

namespace storyseg {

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

// A row-major matrix whose rows are padded with zeros to whole vectors, so kernels need no tails.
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

}  // namespace storyseg
