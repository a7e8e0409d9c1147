#include "linking/linker.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace storyseg {
namespace {

constexpr size_t compared_terms = 64;  // the others only count towards rarity
constexpr double unit = 32768;
// A term's rarity is smoothed with its rank in the model, which counts as this many stories.
constexpr double prior_stories = 100;
constexpr double least_cosine = 0.05;

int64_t days_between(int64_t day, const std::map<int64_t, int64_t>& days) {
  const auto after = days.lower_bound(day);
  if (after == days.begin()) return after->first - day;
  const int64_t since = day - std::prev(after)->first;
  return after == days.end() ? since : std::min(since, after->first - day);
}

}  // namespace

Signature Linker::weighted(Signature story) const {
  std::vector<std::pair<double, Signature::Term>> ranked;
  for (const Signature::Term& term : story.terms) {
    const auto known = terms_.find(term.hash);
    const double with_it = 1 + (known == terms_.end() ? 0 : known->second.stories) +
                           prior_stories * usual_share(term.rank);
    ranked.push_back(
        {term.weight * std::log((members_.size() + 1 + prior_stories) / with_it), term});
  }
  std::stable_sort(ranked.begin(), ranked.end(),
                   [](const auto& a, const auto& b) { return a.first > b.first; });
  double squares = 1e-9;
  for (size_t i = 0; i < ranked.size(); ++i) {
    ranked[i].first = i < compared_terms ? std::max(ranked[i].first, 0.0) : 0;
    squares += ranked[i].first * ranked[i].first;
  }
  for (size_t i = 0; i < ranked.size(); ++i) {
    story.terms[i] = ranked[i].second;
    story.terms[i].weight = static_cast<uint16_t>(unit * ranked[i].first / std::sqrt(squares));
  }
  return story;
}

std::vector<Linker::Candidate> Linker::candidates(const Signature& story, int64_t day) const {
  std::vector<int64_t> products(threads_.size());
  for (const Signature::Term& term : story.terms) {
    const auto known = term.weight ? terms_.find(term.hash) : terms_.end();
    if (known == terms_.end()) continue;
    for (const Posting& posting : known->second.threads)
      products[posting.slot] += posting.weight * term.weight;
  }
  std::vector<Candidate> found;
  for (size_t slot = 0; slot < products.size(); ++slot) {
    // A thread's sum is at least one unit long, so a smaller product cannot reach the least cosine.
    if (products[slot] < least_cosine * unit * unit) continue;
    const Thread& thread = threads_[slot];
    const double cosine = products[slot] / unit / std::sqrt(thread.squared_length);
    if (cosine < least_cosine) continue;
    const double meaning = std::inner_product(story.meaning.begin(), story.meaning.end(),
                                              thread.meaning.begin(), int64_t{0});
    found.push_back({thread.number,
                     {cosine, meaning / (127 * 127) / thread.stories,
                      std::log1p(days_between(day, thread.days))}});
  }
  return found;
}

std::optional<int64_t> Linker::choose(const Signature& story, int64_t day,
                                      const std::array<double, 4>& weights) const {
  std::optional<int64_t> best;
  double highest = 0;
  for (const auto& [thread, features] : candidates(story, day)) {
    const double odds =
        std::inner_product(features.begin(), features.end(), weights.begin(), weights.back());
    if (odds > highest || (best && odds == highest && thread < *best)) {
      highest = odds;
      best = thread;
    }
  }
  return best;
}

void Linker::add(Signature story, int64_t day, int64_t number) {
  if (slots_.count(number) == 0) {
    if (free_slots_.empty()) {
      free_slots_.push_back(static_cast<int32_t>(threads_.size()));
      threads_.emplace_back();
    }
    slots_[number] = free_slots_.back();
    threads_[free_slots_.back()].number = number;
    free_slots_.pop_back();
  }
  change(members_.insert({day, {std::move(story), slots_[number]}})->second, day, 1);
}

void Linker::forget_before(int64_t day) {
  for (auto oldest = members_.begin(); oldest != members_.end() && oldest->first < day;) {
    const Member& member = oldest->second;
    change(member, oldest->first, -1);
    if (threads_[member.slot].stories == 0) {
      slots_.erase(threads_[member.slot].number);
      free_slots_.push_back(member.slot);
    }
    oldest = members_.erase(oldest);
  }
}

void Linker::change(const Member& member, int64_t day, int sign) {
  Thread& thread = threads_[member.slot];
  thread.stories += sign;
  thread.days[day] += sign;
  if (thread.days[day] == 0) thread.days.erase(day);
  for (size_t k = 0; k < thread.meaning.size(); ++k)
    thread.meaning[k] += sign * member.story.meaning[k];
  for (const Signature::Term& own : member.story.terms) {
    Term& term = terms_[own.hash];
    if (own.weight) {
      auto posting = std::find_if(term.threads.begin(), term.threads.end(),
                                  [&](const Posting& each) { return each.slot == member.slot; });
      if (posting == term.threads.end()) posting = term.threads.insert(posting, {member.slot, 0});
      const int64_t step = sign * own.weight;
      thread.squared_length += step * (2 * posting->weight + step);
      posting->weight += step;
      if (posting->weight == 0) {
        *posting = term.threads.back();
        term.threads.pop_back();
      }
    }
    term.stories += sign;
    if (term.stories == 0) terms_.erase(own.hash);
  }
}

}  // namespace storyseg
