"""Every check gives each answer in the bank what it deserves, on its own cases and on secret ones.

WORDLAB_SEEDS=30 tries that many secret seeds. Do so after changing a check.
"""

import os
import pkgutil
from contextlib import suppress
from importlib import import_module

import pytest

from wordlab_kit.marking.checks import all_checks, run_check
from wordlab_kit.marking.trial import Trial

from . import bank
from .bank.answers import Changed, right, solution

MODULES = [module.name for module in pkgutil.iter_modules(bank.__path__)]
BANK = [
    answer
    for name in MODULES
    for answer in getattr(import_module(f"{bank.__name__}.{name}"), "BANK", [])
]
WORKED = [right(name, Changed()) for name in all_checks()]
SEEDS = [f"secret {number}" for number in range(int(os.environ.get("WORDLAB_SEEDS", "2")))]


def each(answers):
    def marks(answer):
        return [pytest.mark.slow] if answer.slow or answer.name == "league_bot" else []

    cases = [pytest.param(answer, id=answer.label(), marks=marks(answer)) for answer in answers]
    return pytest.mark.parametrize("answer", cases)


@each(BANK)
def test_it_earns_what_it_deserves_and_is_told_why(answer):
    result = answer.run()
    assert result.earned == answer.earns and answer.says in result.message, result.message


@pytest.mark.slow
@each([answer for answer in WORKED + BANK if answer.earns])
def test_luck_takes_no_mark_from_a_right_answer(answer):
    for seed in SEEDS:
        result = answer.run(seed)
        assert result.earned >= answer.earns, (seed, result.message)


@pytest.mark.parametrize("name", all_checks())
def test_the_bank_has_another_right_answer_and_some_wrong_ones(name):
    earned = [answer.earns for answer in BANK if answer.name == name]
    assert all_checks()[name].marks in earned and earned.count(0) >= 2


class Enough(Exception):
    pass


# rack_tests takes no input: its answer is a table.
@pytest.mark.slow
@pytest.mark.parametrize("name", sorted(all_checks().keys() - {"rack_tests"}))
def test_a_secret_seed_draws_cases_that_no_table_could_hold(name, monkeypatch):
    worked, answer_of, calls = solution(name), Trial._answer_of, {}

    def noting(trial, *call):
        answer = answer_of(trial, *call)
        calls[seed].append(trial._shown(most=5_000))
        if len(calls[seed]) == 200:
            raise Enough
        return answer

    monkeypatch.setattr(Trial, "_answer_of", noting)
    for seed in (None, "one", "two"):
        calls[seed] = []
        with suppress(Enough):
            run_check(name, worked, seed)
    assert set(calls["two"]) - {*calls[None], *calls["one"]}
