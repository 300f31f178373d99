"""Votes that an earlier release stored are brought up to today's schema here."""

_FROM_1 = """
ALTER TABLE rooms ADD COLUMN run TEXT NOT NULL DEFAULT '';
ALTER TABLE rooms ADD COLUMN talk TEXT NOT NULL DEFAULT '';
ALTER TABLE rooms ADD COLUMN shows_names INTEGER NOT NULL DEFAULT 1;
ALTER TABLE rooms ADD COLUMN words TEXT NOT NULL DEFAULT '{}';
ALTER TABLE rounds ADD COLUMN gap REAL;
"""
_FROM_2 = """
ALTER TABLE rooms ADD COLUMN most_revealed INTEGER NOT NULL DEFAULT 0;
UPDATE rooms SET most_revealed = current + (phase IN ('revealed', 'over'));
"""
# The column most_revealed stays behind unused, because SQLite before 3.35 cannot drop one.
_FROM_3 = """
ALTER TABLE rounds ADD COLUMN is_shown INTEGER NOT NULL DEFAULT 0;
ALTER TABLE rounds ADD COLUMN last_witness INTEGER NOT NULL DEFAULT 0;
UPDATE rounds SET is_shown = number < (SELECT most_revealed FROM rooms WHERE code = room);
"""


def upgrade_from(version: int) -> str:
    """Return the SQL statements that turn a database of this schema into one of today's."""
    return "".join((_FROM_1, _FROM_2, _FROM_3)[version - 1 :])
