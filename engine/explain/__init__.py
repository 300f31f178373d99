"""Why a text gets its date: its words' shares, its nearest papers, and words over the years."""
