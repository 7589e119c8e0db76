"""How labels, names, figures and columns are spelled, on which the readers and the writers must agree."""
