// The search for a given number of stories, where adverts, teasers and credits are units of their
// own and do not count.
#pragma once

#include <cstdint>
#include <vector>

#include "search/search.hpp"

namespace storyseg {

// Like Search::boundaries, when `request.stories` is set and the scores have a `balance`. The
// `other` units are those that a search at `penalty` finds, less any that leave no room for the
// stories. It overwrites `scores.otherness`, so that each unit keeps the kind that it was counted
// as.
std::vector<int64_t> counted_stories(Scores& scores, const Blocks& blocks, const Request& request,
                                     int64_t longest_span, double penalty, const Poll& poll);

}  // namespace storyseg
