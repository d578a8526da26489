import numpy as np
import pytest
from scipy.cluster.vq import kmeans2
from sklearn.cluster import KMeans

from reference.clustering import assign_clusters, update_centers


def test_the_two_steps_end_where_scikit_learn_does():
    X = np.random.default_rng(0).normal(size=(120, 3))
    model = KMeans(4, init=X[:4], n_init=1, tol=0).fit(X)
    centers = X[:4]
    for _ in range(model.n_iter_):
        centers = update_centers(X, assign_clusters(X, centers), centers)
    assert centers == pytest.approx(model.cluster_centers_)
    assert (assign_clusters(X, centers) == model.labels_).all()


def test_an_empty_cluster_stays_put_as_in_scipy():
    X = np.random.default_rng(0).normal(size=(30, 2))
    start = np.array([X[0], [50, 50], X[1]])
    with pytest.warns(UserWarning, match="empty"):
        centers, labels = kmeans2(X, start.copy(), iter=1, minit="matrix")
    assert update_centers(X, labels, start) == pytest.approx(centers)
