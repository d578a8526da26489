"""Mistakes with values and policies."""

from collections.abc import Callable

import numpy as np
from numpy import ndarray as Array

from reference.mdp import action_values, evaluate_policy, greedy_policy, value_iteration


def _sweep_until(done: Callable[[Array], bool], P: Array, R: Array, gamma: float) -> Array:
    """Value iteration from zero, until `done` accepts the last change."""
    V = np.zeros(P.shape[1])
    while True:
        previous, V = V, action_values(P, R, V, gamma).max(axis=1)
        if done(V - previous):
            return V


def _only_action(P: Array, R: Array, policy: Array) -> tuple[Array, Array]:
    """The world whose one action is to follow `policy`."""
    rewards = np.einsum("sa,ast,ast->s", policy, P, R)
    return np.einsum("sa,ast->st", policy, P)[None], rewards[None, :, None]


def discounts_reward(P: Array, R: Array, V: Array, gamma: float) -> Array:
    """You discount the reward too. It comes at once; only the next state's value is discounted.
    zh: 你把奖赏也打了折扣。奖赏是立即得到的，只有下一状态的值才要打折扣。"""
    return action_values(P, gamma * R, V, gamma)


def no_discount(P: Array, R: Array, V: Array, gamma: float) -> Array:
    """You do not discount the next state's value.
    zh: 你没有给下一状态的值打折扣。"""
    return action_values(P, R, V, 1)


def backward_moves(P: Array, R: Array, V: Array, gamma: float) -> Array:
    """You have swapped the two state axes. In P[a, s, t], the move goes from s to t.
    zh: 两个状态轴弄反了。P[a, s, t] 表示从 s 转移到 t。"""
    return action_values(P.swapaxes(1, 2), R.swapaxes(1, 2), V, gamma)


def value_of_start(P: Array, R: Array, V: Array, gamma: float) -> Array:
    """You add the value of the state that is left. It should be that of the state reached.
    zh: 你加上的是出发状态的值，而应当是所到达状态的值。"""
    return action_values(P, R, V, 0) + gamma * V[:, None]


def actions_in_rows(P: Array, R: Array, V: Array, gamma: float) -> Array:
    """Your Q has one action a row. It should have one state a row, unlike P.
    zh: 你的 Q 每行对应一个动作。与 P 不同，Q 的每行应对应一个状态。"""
    return action_values(P, R, V, gamma).T


def evaluates_best_action(P: Array, R: Array, policy: Array, gamma: float) -> Array:
    """You take the best action in each state. Evaluation follows the given policy, good or bad.
    zh: 你在每个状态都取了最优动作。策略评估要遵循给定的策略，无论它好坏。"""
    return value_iteration(P, R, gamma)


def likeliest_action(P: Array, R: Array, policy: Array, gamma: float) -> Array:
    """You follow only the policy's likeliest action. The others count too, by their probabilities.
    zh: 你只考虑了策略中概率最大的动作。其他动作也要按各自的概率计入。"""
    return evaluate_policy(P, R, np.eye(len(P))[policy.argmax(axis=1)], gamma)


def ignores_policy(P: Array, R: Array, policy: Array, gamma: float) -> Array:
    """You weigh all actions equally. The policy gives each its own probability.
    zh: 你对所有动作一视同仁。各动作的概率应由策略给出。"""
    return averages_actions(P, R, gamma)


def evaluates_one_sweep(P: Array, R: Array, policy: Array, gamma: float) -> Array:
    """Your values count only the first reward. Does the loop end after one sweep, perhaps because
    the old and the new values are one array?
    zh: 你的值只计入了第一步的奖赏。循环是否只执行了一轮？新旧值是不是同一个数组？"""
    return evaluate_policy(P, R, policy, 0)


def evaluation_by_signed_change(P: Array, R: Array, policy: Array, gamma: float) -> Array:
    """You stop at once when the values fall. The stopping test needs the size of the change.
    zh: 各值一下降，你的迭代就停止了。停止条件应当看变化量的绝对值。"""
    return signed_change(*_only_action(P, R, policy), gamma)


def evaluation_stops_early(P: Array, R: Array, policy: Array, gamma: float) -> Array:
    """You stop too early. When a sweep changes the values by 1e-4, the sweeps still to come add
    up to much more than that.
    zh: 迭代停得太早。即使一轮只改变 1e-4，之后各轮的改变累加起来仍会大得多。"""
    return stops_early(*_only_action(P, R, policy), gamma)


def evaluates_few_sweeps(P: Array, R: Array, policy: Array, gamma: float) -> Array:
    """You make too few sweeps. With gamma near 1 and large rewards, a hundred are far from enough.
    zh: 迭代轮数太少。gamma 接近 1 且奖赏很大时，一百轮远远不够。"""
    return few_sweeps(*_only_action(P, R, policy), gamma)


def evaluation_discounts_reward(P: Array, R: Array, policy: Array, gamma: float) -> Array:
    """You discount the first reward too. Discounting starts with the second.
    zh: 你把第一步的奖赏也打了折扣。折扣应从第二步开始。"""
    return gamma * evaluate_policy(P, R, policy, gamma)


def averages_actions(P: Array, R: Array, gamma: float) -> Array:
    """You average over the actions, which evaluates a random policy. An optimal one chooses.
    zh: 你对各动作取了平均，这是在评估随机策略。最优策略会从中做出选择。"""
    return evaluate_policy(P, R, np.full((P.shape[1], len(P)), 1 / len(P)), gamma)


def one_sweep(P: Array, R: Array, gamma: float) -> Array:
    """Your values count only the first reward. Does the loop end after one sweep, perhaps because
    the old and the new values are one array?
    zh: 你的值只计入了第一步的奖赏。循环是否只执行了一轮？新旧值是不是同一个数组？"""
    return value_iteration(P, R, 0)


def signed_change(P: Array, R: Array, gamma: float) -> Array:
    """You stop at once when the values fall. The stopping test needs the size of the change.
    zh: 各值一下降，你的迭代就停止了。停止条件应当看变化量的绝对值。"""
    return _sweep_until(lambda change: change.max() < 1e-8, P, R, gamma)


def stops_early(P: Array, R: Array, gamma: float) -> Array:
    """You stop too early. When a sweep changes the values by 1e-4, the sweeps still to come add
    up to much more than that.
    zh: 迭代停得太早。即使一轮只改变 1e-4，之后各轮的改变累加起来仍会大得多。"""
    return _sweep_until(lambda change: abs(change).max() < 1e-4, P, R, gamma)


def few_sweeps(P: Array, R: Array, gamma: float) -> Array:
    """You make too few sweeps. With gamma near 1 and large rewards, a hundred are far from enough.
    zh: 迭代轮数太少。gamma 接近 1 且奖赏很大时，一百轮远远不够。"""
    V = np.zeros(P.shape[1])
    for _ in range(100):
        V = action_values(P, R, V, gamma).max(axis=1)
    return V


def best_starts_at_zero(P: Array, R: Array, gamma: float) -> Array:
    """Your values are never negative. Does the search for the best action start from 0?
    zh: 你的值从不为负。寻找最优动作时，最大值是不是从 0 开始比较的？"""
    idle = np.zeros_like(P[:1])
    return value_iteration(np.vstack([P, idle]), np.vstack([R, idle]), gamma)


def optimum_discounts_reward(P: Array, R: Array, gamma: float) -> Array:
    """You discount the first reward too. Discounting starts with the second.
    zh: 你把第一步的奖赏也打了折扣。折扣应从第二步开始。"""
    return gamma * value_iteration(P, R, gamma)


def immediate_reward(P: Array, R: Array, V: Array, gamma: float) -> Array:
    """You compare only the next reward. Where an action leads matters too.
    zh: 你只比较了下一步的奖赏。动作会通向什么状态同样重要。"""
    return greedy_policy(P, R, V, 0)


def best_next_value(P: Array, R: Array, V: Array, gamma: float) -> Array:
    """You compare only the values of the next states. The reward on the way counts too.
    zh: 你只比较了下一状态的值。途中得到的奖赏也要计入。"""
    return greedy_policy(P, 0 * R, V, 1)


def greedy_without_discount(P: Array, R: Array, V: Array, gamma: float) -> Array:
    """You weigh the next state's value as heavily as the reward. Only the value is discounted.
    zh: 你把下一状态的值与奖赏同等看待了。值要打折扣，奖赏不用。"""
    return greedy_policy(P, R, V, 1)


def returns_values(P: Array, R: Array, V: Array, gamma: float) -> Array:
    """You return each state's highest Q. A policy says which action has it.
    zh: 你返回的是各状态最大的 Q 值，而策略要给出取得该值的动作。"""
    return action_values(P, R, V, gamma).max(axis=1)


def best_state_per_action(P: Array, R: Array, V: Array, gamma: float) -> Array:
    """You find each action's best state. The question is each state's best action.
    zh: 你求的是每个动作的最佳状态，而题目要的是每个状态的最佳动作。"""
    return action_values(P, R, V, gamma).argmax(axis=0)
