"""What an exercise and a prediction question are made of, and how to find one by its name."""

import inspect
import re
import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import Any, TypeVar

LESSONS = range(1, 14)
Item = TypeVar("Item")


@dataclass(frozen=True)
class Exercise:
    """One exercise. All its text is Markdown.

    Attributes
    ----------
    solution
        A function, which is both the judge of answers and the code that is shown on request.
    reasoning
        Why the solution is right.
    hints
        From the gentlest to the most direct.
    mistakes
        For each message, the wrong answer that earns it: a value or a function, as a learner
        would hand it in.
    cases
        The arguments on which an answer that is a function is tried. Without any, the answer
        is a value, and is compared with ``solution()``.
    essence
        Where many answers are right, reduces a result to what they all share.
    """

    solution: Callable[..., Any]
    reasoning: str
    hints: Sequence[str]
    mistakes: dict[str, Any]
    cases: Sequence[tuple[Any, ...]] = ()
    essence: Callable[[Any], Any] | None = None

    def worked(self) -> str:
        """Return the solution's code and its reasoning, in Markdown."""
        _, _, body = re.split(r"(-> .*:\n)", inspect.getsource(self.solution), maxsplit=1)
        if self.cases:  # without its annotations, it can be pasted into a lesson
            arguments = ", ".join(inspect.signature(self.solution).parameters)
            source = f"def {self.solution.__name__}({arguments}):\n{body}"
        else:  # a calculation reads better without the function around it
            source = re.sub(r"(?m)^return ", "answer = ", textwrap.dedent(body))
        return f"```python\n{source.strip()}\n```\n\n{self.reasoning}"


@dataclass(frozen=True)
class Question:
    """A prediction, in plain text: each choice with its reply, and the right choice's letter."""

    text: str
    replies: dict[str, str]
    right: str

    def choices(self) -> list[tuple[str, str, str]]:
        """Return each choice's letter, its text, and the reply with its verdict."""
        return [
            (letter, choice, ("✓ Right. " if letter == self.right else "✗ Not quite. ") + reply)
            for letter, (choice, reply) in zip("ABCDE", self.replies.items())
        ]


def exercises_of(lesson: int) -> dict[str, Exercise]:
    """Return a lesson's exercises by name: "3.1", "3.2" and so on."""
    found = import_module(f"polylib.exercises.lesson_{lesson:02}").EXERCISES
    return {f"{lesson}.{count}": exercise for count, exercise in enumerate(found, 1)}


def questions_of(lesson: int) -> dict[str, Question]:
    """Return a lesson's prediction questions by name: "3a", "3b" and so on."""
    found = import_module(f"polylib.exercises.lesson_{lesson:02}").QUESTIONS
    return {f"{lesson}{letter}": question for letter, question in zip("abcde", found)}


def find(name: object, among: Callable[[int], dict[str, Item]]) -> Item:
    """Return the exercise or the question with this name."""
    name = str(name).strip().lstrip("0")
    digits = re.match(r"\d+", name)
    if not digits or int(digits[0]) not in LESSONS:
        raise ValueError(f"{name!r} does not start with the number of a lesson, from 1 to 13.")
    known = among(int(digits[0]))
    if name not in known:
        raise ValueError(f"There is no {name!r}. Lesson {digits[0]} has {', '.join(known)}.")
    return known[name]
