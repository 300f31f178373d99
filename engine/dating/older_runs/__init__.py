"""How runs of formats 4 and 5 date a whole document. It stays so that their dates never change."""
