"""A student learns from unlabelled texts that a teacher has labelled, and each step is measured."""
