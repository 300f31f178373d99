"""Why a text gets its date: what each word adds, its nearest papers, and words over the years."""
