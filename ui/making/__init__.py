"""The parts of the page Make your own."""
