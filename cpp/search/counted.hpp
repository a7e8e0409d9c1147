// A given number of stories, with adverts, teasers and credits apart and not among that number.
#pragma once

#include <cstdint>
#include <vector>

#include "search/search.hpp"

namespace storyseg {

// As Search::boundaries, for `request.stories` and scores that have a `balance`. The units of the
// kind `other` are those that the search finds at `penalty`, less any that leave no room for the
// stories. It settles `scores.otherness`, so that each unit has the kind that it was counted as.
std::vector<int64_t> counted_stories(Scores& scores, const Blocks& blocks, const Request& request,
                                     int64_t longest_span, double penalty, const Poll& poll);

}  // namespace storyseg
