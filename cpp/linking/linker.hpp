// Links each story to a thread (the reports of one news event), among the threads of a window of
// days.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <unordered_map>
#include <vector>

#include "linking/signature.hpp"

namespace storyseg {

// Its sums are integers, so its state does not depend on the order in which stories are added and
// forgotten.
class Linker {
 public:
  // The cosine of the terms with a thread's centroid; the mean cosine of the meanings; and
  // log(1 + the days to the thread's nearest story).
  using Features = std::array<double, 3>;
  struct Candidate {
    int64_t thread;
    Features features;
  };

  // The story with its terms weighted by their rarity in the window. The weights of the best terms
  // make a unit vector, and the rest are 0.
  Signature weighted(Signature story) const;

  // `candidates`, `add` and `choose` take a signature that `weighted` has returned.
  std::vector<Candidate> candidates(const Signature& story, int64_t day) const;
  void add(Signature story, int64_t day, int64_t thread);

  // The likeliest thread, if its log odds are above 0. The last weight is the bias.
  std::optional<int64_t> choose(const Signature& story, int64_t day,
                                const std::array<double, 4>& weights) const;

  void forget_before(int64_t day);

 private:
  struct Thread {
    int64_t number = 0, stories = 0, squared_length = 0;
    std::array<int64_t, sizeof(Signature::meaning)> meaning{};
    std::map<int64_t, int64_t> days;  // the number of its stories on each day
  };
  struct Posting {
    int32_t slot;  // in threads_
    int64_t weight;
  };
  struct Term {
    int64_t stories = 0;
    std::vector<Posting> threads;
  };
  struct Member {
    Signature story;
    int32_t slot;
  };

  void change(const Member& member, int64_t day, int sign);

  std::unordered_map<uint32_t, Term> terms_;
  std::vector<Thread> threads_;
  std::vector<int32_t> free_slots_;
  std::unordered_map<int64_t, int32_t> slots_;  // by a thread's number
  std::multimap<int64_t, Member> members_;      // by day
};

}  // namespace storyseg
