"""Slow, obvious versions of the kernels, written from the equations."""

import math
import re
import unicodedata
from collections import Counter
from itertools import combinations, pairwise, product

import numpy as np
from scipy import optimize, special, stats

_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
WORD = rf"[{_UNSPACED}]{{1,2}}|[^\s{_UNSPACED}]+"


def terms(word):
    """Unstemmed, of a word in a spaced script."""
    token = r"(?:[^\W_]|[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0963\u0966-\u0dff])+"
    return re.findall(token, unicodedata.normalize("NFKC", word).lower())


def affinity(vectors, decay, floor, labels, band):
    size = len(vectors)
    matrix = np.zeros((size, size))
    for i in range(size):
        for j in range(size):
            if i != j and abs(i - j) <= band and (labels is None or labels[i] == labels[j]):
                lengths = np.linalg.norm(vectors[i]) * np.linalg.norm(vectors[j])
                cosine = vectors[i] @ vectors[j] / lengths if lengths else 0
                matrix[i, j] = (max(cosine, 0) + floor) * decay ** abs(i - j)
    return matrix


def expected_counts(counts, mixtures, words):
    """documents x terms x topics: n(d, w) P(z | d, w)."""
    joint = mixtures[:, None, :] * words[None, :, :]
    return counts[:, :, None] * joint / np.maximum(joint.sum(axis=2, keepdims=True), 1e-300)


def log_likelihood(counts, mixtures, words):
    return (counts * np.log(np.maximum(mixtures @ words.T, 1e-300))).sum()


def normalised(expected, old):
    totals = expected.sum(axis=1, keepdims=True)
    return np.where(totals > 0, expected / np.maximum(totals, 1e-300), old)


def plsa_step(counts, mixtures, words):
    expected = expected_counts(counts, mixtures, words)
    by_term = expected.sum(axis=0)
    return normalised(expected.sum(axis=1), mixtures), by_term / by_term.sum(axis=0)


def smoothed(mixtures, graph, step):
    degrees = graph.sum(axis=1, keepdims=True)
    means = graph @ mixtures / np.maximum(degrees, 1e-300)
    return np.where(degrees > 0, (1 - step) * mixtures + step * means, mixtures)


def roughness(mixtures, graph):
    """Eq. 10, summed over topics."""
    return (graph * ((mixtures[:, None] - mixtures[None]) ** 2).sum(axis=2)).sum() / 2


def lapplsa_mixtures(expected, old, graph, strength, step, max_steps):
    """The M-step for one run of documents."""

    def objective(mixtures):
        fit = (expected * np.log(np.maximum(mixtures, 1e-12))).sum()
        return fit - strength * roughness(mixtures, graph)

    best = normalised(expected, old)
    for _ in range(max_steps):
        trial = smoothed(best, graph, step)
        if objective(trial) <= objective(best):
            break
        best = trial
    return best if objective(best) >= objective(old) else old


def fold_in(counts, words, iterations, graph, smoothing):
    mixtures = np.full((len(counts), words.shape[1]), 1 / words.shape[1])
    for _ in range(iterations):
        mixtures = plsa_step(counts, mixtures, words)[0]
        if graph is not None:
            mixtures = smoothed(mixtures, graph, smoothing)
    return mixtures


def expected_log_theta(gammas):
    return special.digamma(gammas) - special.digamma(gammas.sum(axis=1, keepdims=True))


def lda_gammas(counts, gammas, words, alpha):
    return alpha + expected_counts(counts, np.exp(expected_log_theta(gammas)), words).sum(axis=1)


def lda_words(counts, gammas, words, prior):
    by_term = prior + expected_counts(counts, np.exp(expected_log_theta(gammas)), words).sum(axis=0)
    return by_term / by_term.sum(axis=0)


def expected_log_prior(gammas, alpha):
    documents, topics = gammas.shape
    constant = special.gammaln(topics * alpha) - topics * special.gammaln(alpha)
    return documents * constant + (alpha - 1) * expected_log_theta(gammas).sum()


def lda_alpha(gammas):
    search = optimize.minimize_scalar(
        lambda alpha: -expected_log_prior(gammas, alpha),
        bounds=(1e-4, 1e3),
        options={"xatol": 1e-9},
    )
    return search.x


def lda_bound(counts, gammas, words, alpha, prior):
    fit = log_likelihood(counts, np.exp(expected_log_theta(gammas)), words)
    entropy = sum(stats.dirichlet(gamma).entropy() for gamma in gammas)
    return fit + expected_log_prior(gammas, alpha) + entropy + prior * np.log(words).sum()


def vector_cost(kind, vectors, weights):
    if kind == "norm":
        return -np.linalg.norm(weights @ vectors)
    if kind == "scatter":
        mean = weights @ vectors / weights.sum() if weights.sum() else 0
        return weights @ ((vectors - mean) ** 2).sum(axis=1)
    return weights @ ((vectors[:, None] - vectors[None]) ** 2).sum(axis=2) @ weights


def bayes_cost(counts, alpha, mass):
    seen, cost = Counter(), 0.0
    for row in counts:
        for term in np.repeat(np.arange(len(row)), row.astype(int)):
            cost -= math.log((seen[term] + alpha) / (seen.total() + mass))
            seen[term] += 1
    return cost


def viterbi(log_likelihoods, switch_cost):
    best = -log_likelihoods[0]
    for row in log_likelihoods[1:]:
        best = np.minimum(best, best.min() + switch_cost) - row
    return best.min()


def window_cosine(vectors, gap, widths):
    left, right = (
        vectors[max(gap - widths[0], 0) : gap].sum(axis=0),
        vectors[gap : gap + widths[1]].sum(axis=0),
    )
    lengths = np.linalg.norm(left) * np.linalg.norm(right)
    return left @ right / lengths if lengths else 0


def ddcrp_gaps(counts, reach, self_weight, alpha, mass):
    """The exact posterior, by listing every set of links."""
    size = len(counts)
    shares, total = np.zeros(size), 0
    for links in product(*(range(max(0, i - reach), i + 1) for i in range(size))):
        roots = []
        for block, link in enumerate(links):
            roots.append(block if link == block else roots[link])
        costs = [bayes_cost(counts[np.array(roots) == root], alpha, mass) for root in set(roots)]
        weight = self_weight ** len(costs) * math.exp(-sum(costs))
        shares += weight * np.array([min(links[gap:]) >= gap for gap in range(size)])
        total += weight
    return shares / total


def cut_margins(span_cost, size, penalty, horizon):
    totals = {
        cuts: objective(span_cost, cuts, size, [penalty] * size)
        for cuts in every_partition([1] * size, 0, horizon)
    }
    return [0] + [
        min(t for cuts, t in totals.items() if b not in cuts)
        - min(t for cuts, t in totals.items() if b in cuts)
        for b in range(1, size)
    ]


def recurrence_shares(matrix, limits):
    classes = len(limits) + 1
    shares = np.zeros((len(matrix), classes, classes))
    for row, column in zip(*matrix.nonzero()):
        distances = matrix[:, column].nonzero()[0] - row
        back, on = (min(side[side > 0], default=math.inf) for side in (-distances, distances))
        place = row, np.searchsorted(limits, back), np.searchsorted(limits, on)
        shares[place] += matrix[row, column] / matrix[row].sum()
    return shares.reshape(len(matrix), -1)


def allowed(lengths, start, end, shortest, longest):
    total = sum(lengths[start:end])
    is_whole, is_one_block = end - start == len(lengths), end - start == 1
    return (total >= shortest or is_whole) and (total <= longest or is_one_block)


def objective(span_cost, boundaries, size, penalties):
    spans = pairwise([0, *boundaries, size])
    return sum(span_cost(*span) for span in spans) + sum(penalties[b] for b in boundaries)


def every_partition(lengths, shortest, longest):
    size = len(lengths)
    for count in range(size):
        for cuts in combinations(range(1, size), count):
            if all(
                allowed(lengths, *span, shortest, longest) for span in pairwise([0, *cuts, size])
            ):
                yield cuts


def unpruned_optimum(span_cost, lengths, penalty, shortest, longest):
    best = [-penalty]
    for end in range(1, len(lengths) + 1):
        totals = [
            best[start] + penalty + span_cost(start, end)
            for start in range(end)
            if allowed(lengths, start, end, shortest, longest)
        ]
        best.append(min(totals, default=math.inf))
    return best[-1]


def best_totals_by_count(span_cost, size, penalties, shortest):
    """The least objective for 1, 2, ... stories."""
    totals, by_count = np.r_[0, np.full(size, np.inf)], []
    costs = np.full((size + 1, size + 1), np.inf)
    for start in range(size):
        for end in range(start + shortest, size + 1):
            costs[start, end] = span_cost(start, end) + (penalties[start] if start else 0)
    for _ in range(size):
        totals = (totals[:, None] + costs).min(axis=0)
        by_count.append(totals[-1])
    return by_count
