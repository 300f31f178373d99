"""Teacher and student: learning from unlabelled text, in folds, and stacking what was learnt."""
