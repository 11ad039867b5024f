"""Exercises that check themselves, and questions to answer before looking."""

from polylib.exercises.feedback import ask, check, hint, solution

__all__ = ["ask", "check", "hint", "solution"]
