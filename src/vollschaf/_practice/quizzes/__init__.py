"""Quiz questions that are answered by tapping or on paper, each with an explanation of its answer."""

from vollschaf._practice.quizzes.tasks import MAX_TASKS, Task, TaskLike, as_task, tasks_from
from vollschaf._practice.quizzes.topics import TOPICS

__all__ = ["MAX_TASKS", "TOPICS", "Task", "TaskLike", "as_task", "tasks_from"]
