// Turns the probability of a boundary at each gap into the probability that a cut there is near a
// boundary.
#pragma once

#include <cstdint>
#include <vector>

namespace storyseg {

// In conversation, the network is often sure of a boundary but not of its exact sentence. So the
// gaps take turns, the most promising first, to collect ("claim") the unclaimed probability within
// `reach` words, up to 1. A gap's promise is its own probability plus `company` times what it could
// claim. `offsets` holds the words before each gap. The claims have the same sum as `chances`.
std::vector<double> claims(std::vector<double> chances, const std::vector<int64_t>& offsets,
                           int64_t reach, double company);

// How decisive the claims are: near 1 where each is close to 0 or 1, as in a news bulletin, and
// near 0 where all are small.
double sharpness(const std::vector<double>& claims);

}  // namespace storyseg
