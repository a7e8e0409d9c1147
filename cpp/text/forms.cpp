#include "text/forms.hpp"

#include <atomic>

namespace storyseg {

uint64_t new_serial() {
  static std::atomic<uint64_t> last{0};
  return ++last;
}

FormTable& FormTable::of_this_thread() {
  thread_local FormTable table;
  if (table.is_too_large()) table = FormTable();
  return table;
}

bool FormTable::is_too_large() const {
  // About 40 MB in all. The 350 hours of an English archive have 90,000 forms.
  constexpr size_t most_forms = 250'000, most_bytes = 8'000'000, most_owners = 24;
  return spellings_.size() > most_forms || forms_.bytes() > most_bytes ||
         terms_.size() + columns_.size() > most_owners;
}

FormTable::Terms& FormTable::terms(uint64_t owner) {
  Terms& terms = terms_[owner];
  terms.of_form.resize(size());
  return terms;
}

std::vector<int32_t>& FormTable::column(uint64_t owner, int32_t unseen) {
  std::vector<int32_t>& column = columns_[owner];
  column.resize(size(), unseen);
  return column;
}

}  // namespace storyseg
