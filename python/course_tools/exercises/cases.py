"""Chooses the inputs on which an exercise is judged, and records the results of its solution and slips."""

import json
from dataclasses import dataclass

from course_tools.exercises.model import Exercise, ExerciseError
from course_tools.exercises.program import Program
from course_tools.exercises.values import Value, agree, fault, rounded

CANDIDATES = 200
FEWEST_INPUTS = 20
PUBLIC_CASES = 6
HIDDEN_CASES = 40
# Two results count as different only well outside the tolerance, so that rounding cannot blur them.
CLEARLY = 10.0


@dataclass(frozen=True)
class Case:
    """One input, with what the solution and then each slip return on it."""

    arguments: list[Value]
    results: list[Value]


def _candidates(program: Program, exercise: Exercise, seed: int) -> list[Case]:
    """The distinct cases that `seed` gives, the smallest first. Their results are not yet rounded."""
    drawn = rounded(program.inputs(exercise, seed, CANDIDATES))
    inputs = list({json.dumps(arguments): arguments for arguments in drawn}.values())
    if len(inputs) < FEWEST_INPUTS:
        raise ExerciseError(
            f"`fn inputs` of `{exercise.name}` gives only {len(inputs)} different inputs. Marking needs "
            f"{FEWEST_INPUTS}, so that some stay hidden: widen its ranges."
        )
    names = ["solution", *(f"slip_{i + 1}" for i in range(len(exercise.slips)))]
    columns = [program.results(exercise, name, inputs) for name in names]
    return [Case(arguments, results) for arguments, *results in zip(inputs, *columns, strict=True)]


def _choose(exercise: Exercise, cases: list[Case], count: int, spare: list[Case]) -> list[Case]:
    """About `count` cases of every size, and whichever others or spares it takes to tell every two answers apart."""
    chosen = {i * (len(cases) - 1) // (count - 1) for i in range(count)}
    cases = [Case(case.arguments, rounded(case.results)) for case in cases + spare]

    def differ(a: Value, b: Value) -> bool:
        return not agree(a, b, CLEARLY * exercise.tolerance)

    def include(telling: list[int], complaint: str) -> None:
        if not telling:
            raise ExerciseError(f"`{exercise.name}`: {complaint}")
        # The first is the smallest, and so the one to show a learner.
        chosen.add(telling[0])

    include(
        [i for i, case in enumerate(cases) if differ(case.results[0], cases[0].results[0])],
        "the solution gives the same result on every input, so a constant would pass. Vary the inputs.",
    )
    labels = ["the solution", *(f'the slip "{slip.message}"' for slip in exercise.slips)]
    for later, label in enumerate(labels):
        for earlier in range(later):
            include(
                [i for i, case in enumerate(cases) if differ(case.results[later], case.results[earlier])],
                f"{label} agrees with {labels[earlier]} on every input. Change the slip or the inputs.",
            )
    return [cases[i] for i in sorted(chosen)]


def _record(exercise: Exercise, cases: list[Case]) -> dict[str, Value]:
    """What a check needs, and no code. crates/classroom/src/exercise/check.rs reads it."""
    return {
        "version": 1,
        "name": exercise.name,
        "parameters": [name for name, _ in exercise.parameters],
        "needs": exercise.needs,
        "tolerance": exercise.tolerance,
        "cases": [case.arguments for case in cases],
        "expected": [case.results[0] for case in cases],
        "slips": [
            {"message": slip.message, "results": [case.results[i] for case in cases]}
            for i, slip in enumerate(exercise.slips, 1)
        ],
    }


def public_record(program: Program, exercise: Exercise) -> dict[str, Value]:
    """The record in the learner's self-check."""
    cases = _candidates(program, exercise, seed=0)
    for case in cases:
        if found := fault(case.arguments) or fault(case.results[0]):
            raise ExerciseError(
                f"The solution of `{exercise.name}` meets {found} on the input {json.dumps(case.arguments)}. "
                "Mend it, or keep `fn inputs` to what it can take, with the arguments' types and order."
            )
    return _record(exercise, _choose(exercise, cases, PUBLIC_CASES, spare=[]))


def hidden_record(program: Program, exercise: Exercise, public: dict[str, Value], seed: int) -> dict[str, Value]:
    """The record that earns marks. It repeats a public case only where no other tells two answers apart."""
    columns = [public["expected"], *(slip["results"] for slip in public["slips"])]
    shown = [Case(arguments, results) for arguments, *results in zip(public["cases"], *columns, strict=True)]
    fresh = [
        case
        for case in _candidates(program, exercise, seed)
        if case.arguments not in public["cases"] and not fault([case.arguments, case.results[0]])
    ]
    return _record(exercise, _choose(exercise, fresh, HIDDEN_CASES, spare=shown))
