// Every number of the fusion method that is not learnt. They come from the model file, and are
// described in python/storyseg/recipes.py. A new field goes there, here, and in its `copy_fields`
// in bindings/fusion.cpp, which raises an error for a Python field that it does not copy.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "graph/windows.hpp"

namespace storyseg {

struct CohesionRecipe {
  std::vector<std::array<double, 3>> priors;  // alpha, mass and penalty
  int64_t horizon;
  std::vector<Widths> widths;
  std::vector<int64_t> distances, link_reaches;
  float margin_unit, margin_scale, cosine_scale, cosine_shift, words_shift, terms_shift;
};

struct MeaningRecipe {
  std::vector<double> penalties;
  int64_t horizon;
  std::vector<Widths> widths, distinct_widths;
  int64_t surroundings;
  float own_terms, least_coverage, margin_scale, cosine_scale, length_unit;
};

struct TimingRecipe {
  double short_pause, long_pause, extra_seconds, extra_words, usual_pace, fastest, slowest;
};

struct TalkRecipe {
  float word_unit;
  int64_t longest;
  float furthest_end;
};

struct PhraseRecipe {
  int64_t edge_words;
  uint32_t mix;
  float step, padding;
};

struct EvidenceRecipe {
  int64_t rarity_reach;
  CohesionRecipe cohesion;
  MeaningRecipe meaning;
  TimingRecipe timing;
  std::optional<TalkRecipe> talk;
};

struct ClaimRecipe {
  int64_t reach;
  double company, own_share, sharpness_weight, length_weight, longest, confidence_length;
};

struct DecisionRecipe {
  std::vector<double> pooling;
  int64_t cohesion_priors;
  double cohesion_cap, kind_floor, other_from, confidence_slope, confidence_shift;
  std::optional<ClaimRecipe> claims;
  std::optional<std::array<double, 2>> balance;
};

// The settings that a user may change when teaching. See python/storyseg/methods/fusion.py.
struct DecisionWeights {
  double too_short, too_long, cohesion_weight, run_weight, kind_weight;
};

}  // namespace storyseg
