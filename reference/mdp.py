"""Values and policies of a Markov decision process whose model is known."""

import numpy as np


def action_values(P: np.ndarray, R: np.ndarray, V: np.ndarray, gamma: float) -> np.ndarray:
    """Q[s, a] = sum over t of P[a, s, t] * (R[a, s, t] + gamma * V[t]).

    P and R are (A, S, S): the probability of going from state s to t under action a, and the
    reward for it. V is (S,), and 0 <= gamma <= 0.95. Return (S, A): one state a row.

    zh: 状态-动作值：Q[s, a] = 对 t 求和 P[a, s, t] * (R[a, s, t] + gamma * V[t])。

    P 和 R 均为 (A, S, S)，分别是在状态 s 执行动作 a 后转移到状态 t 的概率和相应的奖赏。
    V 为 (S,)，0 <= gamma <= 0.95。返回 (S, A)：每行对应一个状态。
    """
    return (P * (R + gamma * np.ravel(V))).sum(axis=2).T


def evaluate_policy(P: np.ndarray, R: np.ndarray, policy: np.ndarray, gamma: float) -> np.ndarray:
    """Each state's expected discounted return under a policy; the first reward is not discounted.

    P, R and gamma are as in action_values. policy is (S, A): policy[s, a] is the probability of
    action a in state s. Return (S,), each within 1e-4 of the true value. Rewards may be negative,
    or in the hundreds.

    zh: 策略评估：各状态在给定策略下的期望折扣累积奖赏，第一步的奖赏不打折扣。

    P、R、gamma 与 action_values 相同。policy 为 (S, A)，policy[s, a] 是在状态 s 选择动作 a 的概率。
    返回 (S,)，每个值与真值之差不超过 1e-4。奖赏可能为负，也可能高达数百。
    """
    # The Bellman equation V = rewards + gamma * moves @ V is linear in V.
    moves = np.einsum("sa,ast->st", policy, P)
    rewards = np.einsum("sa,ast,ast->s", policy, P, R)
    return np.linalg.solve(np.eye(len(moves)) - gamma * moves, rewards)


def value_iteration(P: np.ndarray, R: np.ndarray, gamma: float) -> np.ndarray:
    """The optimal values: each state's highest expected discounted return, over all policies.

    P, R and gamma are as in action_values. Return (S,), each within 1e-4 of the true value.
    Rewards may be negative, or in the hundreds.

    zh: 值迭代：求最优值函数，即各状态在所有策略下所能得到的最大期望折扣累积奖赏。

    P、R、gamma 与 action_values 相同。返回 (S,)，每个值与真值之差不超过 1e-4。
    奖赏可能为负，也可能高达数百。
    """
    V = np.zeros(len(P[0]))
    while True:
        previous, V = V, action_values(P, R, V, gamma).max(axis=1)
        # The error left is at most gamma / (1 - gamma) times the last change.
        if np.abs(V - previous).max() < 1e-9:
            return V


def greedy_policy(P: np.ndarray, R: np.ndarray, V: np.ndarray, gamma: float) -> np.ndarray:
    """For each state, the number of an action of highest Q, as computed from the given V.

    The arguments are as in action_values. Return (S,). On a tie, any of the tied actions is right.

    zh: 贪心策略：由给定的 V 算出 Q，对每个状态返回 Q 值最大的动作编号。

    参数与 action_values 相同。返回 (S,)。Q 值并列最大时，任取其一。
    """
    return np.argmax(action_values(P, R, V, gamma), axis=1)
