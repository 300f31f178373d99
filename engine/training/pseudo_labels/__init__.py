"""Teacher and student: learning from unlabelled texts, and what each step of that was worth."""
