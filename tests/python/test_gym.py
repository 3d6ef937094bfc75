import subprocess
import sys
from copy import deepcopy

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from support import command

import psr_playground as psr


def test_the_worlds_are_those_of_the_command():
    assert len(psr.WORLDS) == 11
    assert " ".join(psr.WORLDS) in " ".join(command("run", "--help").split())


@pytest.mark.parametrize("world", psr.WORLDS)
def test_every_world_passes_check_env(world):
    env = gymnasium.make(f"psr/{world}-v0").unwrapped
    check_env(env)
    assert env.observations == list(psr.simulate(world, 1).observation.cat.categories)


def test_tiger_follows_its_published_rules():
    env = gymnasium.make("psr/tiger-v0", max_episode_steps=2)
    log = psr.gym.collect(env, 8000, policy=lambda _: env.unwrapped.actions.index("listen"))
    assert set(log.reward) == {-1}
    agreeing = (log.groupby("episode").observation.nunique() == 1).mean()
    assert agreeing == pytest.approx(0.85**2 + 0.15**2, abs=0.025)


def test_a_copy_goes_on_alike_and_a_bad_action_is_refused():
    env = psr.gym.WorldEnv("pocman")
    env.reset(seed=1)
    copy = deepcopy(env)
    assert [env.step(step % 4) for step in range(50)] == [copy.step(step % 4) for step in range(50)]
    with pytest.raises(IndexError, match="from 0 to 3"):
        env.step(-1)


@pytest.mark.parametrize("name", ["psr/cheese-v0", "FrozenLake-v1", "Blackjack-v1"])
def test_the_wrapper_gives_the_state_vectors_of_the_log_that_is_collected(name):
    log = psr.gym.collect(gymnasium.make(name), 1500, seed=2)
    assert log.equals(psr.gym.collect(gymnasium.make(name), 1500, seed=2))
    model = psr.fit(log, "em", states=4, observe_rewards=True)
    env = psr.gym.PredictiveState(gymnasium.make(name), model)
    labels = getattr(env.unwrapped, "actions", None) or [str(index) for index in range(env.action_space.n)]
    states, (state, _) = [], env.reset(seed=2)
    for action in log.action:
        states.append(state)
        state, _, terminated, truncated, _ = env.step(labels.index(action))
        assert state in env.observation_space
        if terminated or truncated:
            state, _ = env.reset()
    np.testing.assert_allclose(states, model.transform(log), atol=1e-15)


@pytest.mark.filterwarnings("ignore:.*different from the unwrapped")
def test_the_wrapper_passes_check_env_with_a_model_of_simulated_steps(model):
    env = psr.gym.PredictiveState(gymnasium.make("psr/tiger-v0"), model)
    check_env(env)
    assert env.observation_space.shape == (model.dimension,)


def test_an_observation_that_the_model_never_saw_counts_as_missing():
    model = psr.fit([[("listen", "a"), ("listen", "b")] * 20], "em", states=2)
    env, follower = psr.gym.PredictiveState(gymnasium.make("psr/tiger-v0"), model), model.filter()
    env.reset(seed=1)
    follower.observe("listen", None)
    with pytest.warns(psr.Note, match="never saw"):
        np.testing.assert_allclose(env.step(env.unwrapped.actions.index("listen"))[0], follower.state)


def test_a_continuous_environment_is_refused():
    with pytest.raises(TypeError, match="observation space must be discrete"):
        psr.gym.collect(gymnasium.make("CartPole-v1"), 10)


def test_the_package_works_without_gymnasium():
    script = (
        "import sys; sys.modules['gymnasium'] = None; import psr_playground as p; print(len(p.simulate('tiger', 3)))"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "3\n"
