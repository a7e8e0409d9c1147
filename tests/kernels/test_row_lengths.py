import numpy as np
import pytest

from storyseg import kernels


def test_a_partition_does_not_round_the_lengths_of_rows_down():
    """Rounded down to 0, any number of these rows would fit within the maximum."""
    cost = kernels.vector_cost(np.ones((6, 2)))
    with pytest.raises(ValueError, match="whole number"):
        kernels.partition(cost, penalty=1, max_length=2, lengths=[0.9] * 6)
    found = kernels.partition(cost, penalty=1, max_length=2, lengths=[1.0] * 6)
    assert found.boundaries.tolist() == [2, 4]
