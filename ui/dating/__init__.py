"""The parts of the page that dates a visitor's own text."""
