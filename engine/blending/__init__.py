"""Outside predictions are imported, checked and tuned here, and blended into a submission.

There is a module for each command, and each reads from top to bottom:

- `importing` makes a run from the truth and the models' guesses. `model_checks` decides which
  columns are models. `entries` does the same job for a class that guesses a run's texts.
- `tuning` finds the weights with `weight_search`, and judges them with `trials`.
- `submitting` blends the guesses for new rows. `submission_checks` stops a wrong submission.

All of them read tables and arrays with `guess_files`, and line up their rows with `joining`.
"""
