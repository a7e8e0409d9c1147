import numpy as np
import pytest

from storyseg import topics

pytest.importorskip("sklearn", "1.6")
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import check_estimator

# Both compare fit_transform with transform. The first returns the mixtures that training ended with,
# which for LapPLSA are smoothed over its graph. The second fits new ones, in a few iterations.
EXCUSED = {"check_transformer_general", "check_transformer_data_not_an_array"}


@pytest.fixture(params=topics.__all__)
def estimator(request):
    return getattr(topics, request.param)


@pytest.mark.filterwarnings("ignore:.*does not inherit from")
def test_it_passes_the_checks_but_for_listed_reasons(estimator):
    results = check_estimator(estimator(3), on_fail=None, on_skip=None)
    failed = {
        each["check_name"]: each["exception"] for each in results if each["status"] == "failed"
    }
    assert failed.keys() <= EXCUSED, failed
    assert len(results) > 40


def test_a_grid_search_finds_the_number_of_topics(estimator):
    rng = np.random.default_rng(0)
    subjects = np.arange(200) // 10 % 4
    counts = rng.poisson(np.where(np.arange(200) // 50 == subjects[:, None], 0.8, 0.02))
    search = GridSearchCV(estimator(), {"n_components": [1, 4, 60]}, cv=KFold(3)).fit(counts)
    assert search.best_params_ == {"n_components": 4}


def test_a_pipeline_names_its_topics(estimator):
    pipeline = make_pipeline(CountVectorizer(), estimator(2)).fit(
        ["the river rose", "a goal in the cup"]
    )
    name = estimator.__name__.lower()
    assert pipeline.get_feature_names_out().tolist() == [f"{name}0", f"{name}1"]
