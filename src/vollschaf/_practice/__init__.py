"""Ways to practise: the explorer, the first steps, quizzes, lessons, puzzles, and the menu that leads to them."""
