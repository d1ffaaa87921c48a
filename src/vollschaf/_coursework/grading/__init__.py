"""One grade table for a class, and a page of feedback for each student, whatever it was that they handed in."""

from vollschaf._coursework.grading.feedback import Section
from vollschaf._coursework.grading.grades import Column, Grades, Student

__all__ = ["Column", "Grades", "Section", "Student"]
