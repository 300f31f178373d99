"""Why a text gets its date: what each word adds, its nearest texts, and words over the years."""
