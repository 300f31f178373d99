"""The blend page's parts."""
