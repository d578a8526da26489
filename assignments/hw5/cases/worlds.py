"""Cases for Markov decision processes.

Those that are solved by iteration are small, since a solution in plain loops may sweep them
thousands of times. Where their values are large, all rewards on the way have one sign: sweeps from
zero then settle exactly, whereas mixed signs can flicker in the last bit, and a strict stopping
test would never end.
"""

import numpy as np

from autograder.course.question import Arguments
from reference.mdp import action_values


def _world(
    rng: np.random.Generator, actions: int, states: int, low: float, high: float
) -> tuple[np.ndarray, np.ndarray]:
    """P and R."""
    P = rng.dirichlet(np.full(states, 0.7), (actions, states))
    P /= P.sum(axis=2, keepdims=True)  # so that a lone state is kept with a chance of exactly 1
    return P, rng.uniform(low, high, P.shape)


def _valued(rng: np.random.Generator, actions: int, states: int, gamma: float) -> Arguments:
    """With any V, and in each state a clearly best action, which somewhere is the last."""
    while True:
        P, R = _world(rng, actions, states, -10, 10)
        V = rng.uniform(-20, 20, states)
        Q = action_values(P, R, V, gamma)
        if np.diff(np.sort(Q)[:, -2:]).min() > 0.6 and Q.argmax(axis=1).max() == actions - 1:
            return P, R, V, gamma


def _followed(rng: np.random.Generator, world: Arguments) -> Arguments:
    """With a policy that gives every action a fair chance, and no two the same."""
    P, R, gamma = world
    weights = rng.permuted(np.tile(np.arange(1.0, len(P) + 1), (P.shape[1], 1)), axis=1)
    weights += rng.uniform(0, 0.5, weights.shape)
    return P, R, weights / weights.sum(axis=1, keepdims=True), gamma


def stay_or_switch_for_ever(rng: np.random.Generator) -> Arguments:
    """Two states: stay, or switch
    zh: 两个状态：停留或切换"""
    P = np.array([[[1.0, 0], [0, 1]], [[0, 1], [1, 0]]])
    return P, np.array([[[1.0, 0], [0, 4]], [[0, 0], [0, 0]]]), 0.5


def stay_or_switch(rng: np.random.Generator) -> Arguments:
    """Two states: stay, or switch
    zh: 两个状态：停留或切换"""
    P, R, gamma = stay_or_switch_for_ever(rng)
    return P, R, np.array([4.0, 8]), gamma


def stay_or_switch_by_a_coin(rng: np.random.Generator) -> Arguments:
    """Two states: stay or switch, by the toss of a coin
    zh: 两个状态：掷硬币决定停留或切换"""
    P, R, gamma = stay_or_switch_for_ever(rng)
    return P, R, np.full((2, 2), 0.5), gamma


def more_states(rng: np.random.Generator) -> Arguments:
    """More states than actions, and values that are all far below zero
    zh: 状态比动作多，且各值都远小于零"""
    P, R, V, gamma = _valued(rng, 3, 5, 0.95)
    return P, 20 * R - 700, 20 * V - 12000, gamma


def as_many_actions(rng: np.random.Generator) -> Arguments:
    """As many actions as states
    zh: 动作数与状态数相等"""
    return _valued(rng, 4, 4, rng.uniform(0.3, 0.8))


def one_state(rng: np.random.Generator) -> Arguments:
    """One state
    zh: 只有一个状态"""
    return _valued(rng, 3, 1, 0.9)


def one_action(rng: np.random.Generator) -> Arguments:
    """One action, and a very rare move to a state of great value
    zh: 只有一个动作，且有极小的概率转移到值很大的状态"""
    P, R = _world(rng, 1, 3, -10, 10)
    rare = rng.uniform(4e-8, 8e-8)
    P[0, :2] = [[0.5, 0.5 - rare, rare], [1 - rare, 0, rare]]
    return P, R, rng.uniform(10, 20, 3) * [1, -1, 1e3], 0.8


def no_future(rng: np.random.Generator) -> Arguments:
    """A discount of zero, and more actions than states
    zh: 折扣因子为零，且动作比状态多"""
    while True:
        P, R, V, gamma = _valued(rng, 5, 4, 0.0)
        # A discount of 0.01 changes some choice, and so then does every larger one.
        best, misled = (action_values(P, R, 100 * V, g).argmax(axis=1) for g in (gamma, 0.01))
        if (best != misled).any():
            return P, R, 100 * V, gamma


def tiny_rewards(rng: np.random.Generator) -> Arguments:
    """Very small rewards and values
    zh: 奖赏和值都很小"""
    P, R, V, gamma = _valued(rng, 3, 4, 0.7)
    return P, R * 2e-8, V * 2e-8, gamma


def discount_decides(rng: np.random.Generator) -> Arguments:
    """A reward now against the value of a state that is never left, in close contests
    zh: 眼前的奖赏与将来的值势均力敌，后者来自一个进入后便不再离开的状态"""
    gamma, V = rng.uniform(0.4, 0.8), rng.permutation([0, 0, 1, 1, 1]) * rng.uniform(5, 10)
    # Action 0 goes to a worthless state, and is paid about what action 1 gains by going elsewhere.
    P, R = np.zeros((2, 5, 5)), np.zeros((2, 5, 5))
    P[0, :, V.argmin()] = P[1, :, V.argmax()] = 1
    P[0, V.argmax()] = P[1, V.argmax()]
    shares = np.insert(rng.permutation([0.9, 0.999, 1.001, 1.1]), V.argmax(), 0)
    R[0, :, V.argmin()] = gamma * V.max() * shares
    # Its narrowest win comes from a very rare move to the other worthless state.
    state, (usual, other) = np.argsort(shares)[3], np.flatnonzero(V == 0)
    rare = 0.002 * gamma * V.max() / 800
    P[0, state, [usual, other]] = 1 - rare, rare
    R[0, state, [usual, other]] = 0.999 * gamma * V.max(), 800
    return P, R + 100, V, gamma


def tied_actions(rng: np.random.Generator) -> Arguments:
    """Actions that tie for the best
    zh: 最优动作出现并列"""
    P = rng.multinomial(4, np.full(3, 1 / 3), (4, 3)) / 4
    V = rng.integers(-4, 5, 3).astype(float)
    Q = rng.permutation([[0, 1, 1, -1], [1, 0, -1, 1], [-1, 1, 1, 1]])
    Q += rng.permutation([-1, *rng.integers(-3, 3, 2)])[:, None]  # one state's best is exactly 0
    rewards = Q.T - 0.5 * P @ V
    return P, np.repeat(rewards[:, :, None], 3, axis=2), V, 0.5


def valued_ring(rng: np.random.Generator) -> Arguments:
    """Twelve states in a ring: stay or move on. Impossible moves have rewards too
    zh: 十二个状态围成一圈，可停留或前进；不可能发生的转移也标有奖赏"""
    P, R, gamma = ring(rng)
    return P, R, rng.uniform(-5, 5, 12), gamma


def many_states(rng: np.random.Generator) -> Arguments:
    """Many states, and rewards in the hundreds
    zh: 状态较多，奖赏高达数百"""
    P, R = _world(rng, 3, 24, -900, 900)
    return P, R, rng.uniform(-1000, 1000, 24), 0.9


def mixed_rewards(rng: np.random.Generator) -> Arguments:
    """Rewards of both signs, and as many actions as states
    zh: 奖赏有正有负，动作数与状态数相等"""
    return *_world(rng, 3, 3, -3, 3), rng.uniform(0.4, 0.6)


def distant_prize(rng: np.random.Generator) -> Arguments:
    """A small reward at once, or a large one at the end of a corridor
    zh: 立即领取小奖赏，或走到走廊尽头领取大奖赏"""
    P, R, path = np.zeros((2, 6, 6)), np.zeros((2, 6, 6)), rng.permutation(6)
    P[0, :, path[-1]] = P[1, path, np.append(path[1:], path[-1])] = 1
    R[0, path[:-1], path[-1]] = rng.uniform(1, 2)
    R[1, path[-2], path[-1]] = rng.uniform(100, 200)
    return P, R, rng.uniform(0.6, 0.8)


def ring(rng: np.random.Generator) -> Arguments:
    """Twelve states in a ring: stay or move on. Impossible moves have rewards too
    zh: 十二个状态围成一圈，可停留或前进；不可能发生的转移也标有奖赏"""
    P = np.array([np.eye(12), np.roll(np.eye(12), 1, axis=1)])
    R = rng.uniform(1, 2, P.shape)
    R[rng.permutation(12) % 2, np.arange(12)] += 10  # staying is best in half of the states
    return P, R, rng.uniform(0.2, 0.3)


def best_without_future(rng: np.random.Generator) -> Arguments:
    """A discount of zero
    zh: 折扣因子为零"""
    return *_world(rng, 3, 2, -500, 500), 0.0


def best_in_one_state(rng: np.random.Generator) -> Arguments:
    """One state
    zh: 只有一个状态"""
    P, R = _world(rng, 5, 1, 1, 5)
    return P, np.sort(R, axis=0), rng.uniform(0.2, 0.5)


def large_gains(rng: np.random.Generator) -> Arguments:
    """Rewards in the hundreds, and a discount of 0.95
    zh: 奖赏高达数百，折扣因子为 0.95"""
    return *_world(rng, 2, 3, 800, 990), 0.95


def large_costs(rng: np.random.Generator) -> Arguments:
    """Large negative rewards, a very rare move, and a discount of 0.95
    zh: 奖赏是很大的负数，有极少发生的转移，折扣因子为 0.95"""
    P, R = _world(rng, 2, 2, -990, -800)
    rare = rng.uniform(2e-7, 8e-7)
    P[:, 0] = [1 - rare, rare]
    R[:, 0, 1] /= 100  # so that the rare move matters
    return P, R, 0.95


def separate_ends(rng: np.random.Generator) -> Arguments:
    """One action, and states that are never left: some pay for ever, and some never
    zh: 只有一个动作，各状态一旦进入便不再离开：有的一直有奖赏，有的从来没有"""
    # The changes in a sweep cancel, and the first and last states never change at all.
    reward = rng.uniform(100, 900)
    return np.eye(4)[None], np.diag([0, reward, -reward, 0])[None], 0.95


def mixed_policy(rng: np.random.Generator) -> Arguments:
    """A random policy, and as many actions as states
    zh: 随机性策略，动作数与状态数相等"""
    return _followed(rng, mixed_rewards(rng))


def fixed_policy(rng: np.random.Generator) -> Arguments:
    """A deterministic policy, which walks a corridor to a reward at its end
    zh: 确定性策略：沿走廊走到尽头才得到奖赏"""
    P, R, gamma = distant_prize(rng)
    return P, R, np.tile([0.0, 1], (6, 1)), gamma


def ring_under_policy(rng: np.random.Generator) -> Arguments:
    """Twelve states in a ring: stay or move on. Impossible moves have rewards too
    zh: 十二个状态围成一圈，可停留或前进；不可能发生的转移也标有奖赏"""
    P, R, gamma = ring(rng)
    return P, R, np.eye(2)[rng.permutation(12) % 2], gamma


def policy_without_future(rng: np.random.Generator) -> Arguments:
    """A discount of zero
    zh: 折扣因子为零"""
    return _followed(rng, best_without_future(rng))


def policy_in_one_state(rng: np.random.Generator) -> Arguments:
    """One state
    zh: 只有一个状态"""
    return _followed(rng, best_in_one_state(rng))


def large_gains_under_policy(rng: np.random.Generator) -> Arguments:
    """Rewards in the hundreds, a very rare action, and a discount of 0.95
    zh: 奖赏高达数百，有极少被选中的动作，折扣因子为 0.95"""
    P, R, policy, gamma = _followed(rng, large_gains(rng))
    rare = rng.uniform(5e-7, 9e-7)
    policy[0] = [1 - rare, rare]
    R[1, 0] /= 10  # so that the rare action always matters
    return P, R, policy, gamma


def large_costs_under_policy(rng: np.random.Generator) -> Arguments:
    """Large negative rewards, a very rare move, and a discount of 0.95
    zh: 奖赏是很大的负数，有极少发生的转移，折扣因子为 0.95"""
    return _followed(rng, large_costs(rng))


def separate_ends_under_policy(rng: np.random.Generator) -> Arguments:
    """One action, and states that are never left: some pay for ever, and some never
    zh: 只有一个动作，各状态一旦进入便不再离开：有的一直有奖赏，有的从来没有"""
    return _followed(rng, separate_ends(rng))
