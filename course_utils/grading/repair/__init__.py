"""From whatever a student handed in to a notebook that is the master, with their answers in it."""
