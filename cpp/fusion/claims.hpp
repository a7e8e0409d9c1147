// From the chance of a boundary at each gap to the chance that a cut there is near one.
#pragma once

#include <cstdint>
#include <vector>

namespace storyseg {

// In talk, the network is often sure of a boundary and unsure of its sentence. So the gaps take
// turns, the most promising first, to claim what is left of the chances within `reach` words, up to
// 1. A gap's promise is its own chance plus `company` times what it could claim. `offsets` holds
// the words before each gap. The claims add up to the chances.
std::vector<double> claims(std::vector<double> chances, const std::vector<int64_t>& offsets,
                           int64_t reach, double company);

// Near 1 where the claims are all sure or nil, as in a bulletin, and near 0 where all are slight.
double sharpness(const std::vector<double>& claims);

}  // namespace storyseg
