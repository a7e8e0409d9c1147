// The form table: a cache of what is worked out from each form, which is a distinct spelling of a
// word. Transcripts keep using the same forms, so each is analysed once. No result depends on what
// the cache holds.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "base/strings.hpp"
#include "text/spelling.hpp"

namespace storyseg {

// A number that identifies an object. Unlike its address, it is never reused.
uint64_t new_serial();

class FormTable {
 public:
  // The terms of the forms under one set of rules. See terms.cpp.
  struct Terms {
    struct Range {
      int32_t first = 0, count = -1;  // in `pool`; -1 until the form is first seen
    };
    std::vector<Range> of_form;
    std::vector<int32_t> pool{0};  // numbers in `strings`, after one that empty ranges point at
    StringIndex strings;
    std::vector<int32_t> scratch;  // for each string; all absent between uses
  };

  // The calling CPU thread's table. This call empties it once it has grown too large, so hold the
  // reference for one stage of work only.
  static FormTable& of_this_thread();

  uint64_t serial() const { return serial_; }
  int32_t size() const { return forms_.size(); }
  Text operator[](int32_t form) const { return forms_[form]; }
  Spelling spelling(int32_t form) const { return spellings_[form]; }

  // The number of form_at(i) for each i.
  template <class FormAt>
  std::vector<int32_t> add_all(size_t count, const FormAt& form_at) {
    std::vector<int32_t> numbers = forms_.add_all(count, form_at);
    for (auto form = static_cast<int32_t>(spellings_.size()); form < size(); ++form)
      spellings_.push_back(judge_spelling(forms_[form]));
    return numbers;
  }

  // `terms` and `column` return caches with an entry for every form so far. Each belongs to the
  // object whose serial is `owner`.
  Terms& terms(uint64_t owner);
  std::vector<int32_t>& column(uint64_t owner, int32_t unseen);

 private:
  bool is_too_large() const;

  uint64_t serial_ = new_serial();
  StringIndex forms_;
  std::vector<Spelling> spellings_;
  std::map<uint64_t, Terms> terms_;
  std::map<uint64_t, std::vector<int32_t>> columns_;
};

}  // namespace storyseg
