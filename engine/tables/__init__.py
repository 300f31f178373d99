"""Read and write users' files, and read dates and numbers as people spell them."""
