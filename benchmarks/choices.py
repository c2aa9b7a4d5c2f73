"""Conditional logistic regression: the probabilities of one question's options sum to 1."""

import hashlib

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_array


def short_hash(name: str) -> str:
    """Labels know a name by this, so that they hold nothing of the texts."""
    return hashlib.sha256(name.encode()).hexdigest()[:6]


def probabilities(
    features: csr_array, questions: NDArray[np.int64], weights: NDArray[np.float64]
) -> NDArray[np.float64]:
    odds = np.exp(features @ weights)
    chances: NDArray[np.float64] = odds / np.bincount(questions, odds)[questions]
    return chances


def fit_choices(
    features: csr_array, questions: NDArray[np.int64], right: NDArray[np.bool_], penalty: float
) -> NDArray[np.float64]:
    """Each row is an option of its question, of which one or more are right."""

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        chances = probabilities(features, questions, weights)
        likelihoods = np.bincount(questions, chances * right)
        value = penalty * weights @ weights - np.log(likelihoods[np.unique(questions)]).sum()
        return value, features.T @ (
            chances - chances * right / likelihoods[questions]
        ) + 2 * penalty * weights

    best: NDArray[np.float64] = minimize(loss, np.zeros(features.shape[1]), jac=True, method="L-BFGS-B").x
    return best.round(2)
