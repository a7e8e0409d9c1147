"""A small trained model of every method, made once for all the tests that need one."""

from functools import cache

import planted
import storyseg
from storyseg.methods.table import all_methods

_SMALL = {
    "topics": 16,
    "units": 16,
    "embedding_size": 16,
    "epochs": 3,
    "epoch_blocks": 4000,
    "learning_rate": 0.02,
}


def train_small(name, **settings):
    small = {key: value for key, value in _SMALL.items() if key in all_methods()[name].settings()}
    return storyseg.train(
        name, planted.corpus(16), planted.corpus(4, 100), **{"threads": 1, **small, **settings}
    )


small_model = cache(train_small)
