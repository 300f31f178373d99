"""These are the phones' words. A talk can replace each, and `{name}` is a slot for a value."""

PHONE = {
    "title": "Which Is {Comparative}?",
    "language": "en",
    "question": "Which is {comparative}?",
    "answer": "{side} is {comparative}.",
    "round": "Round {number} of {rounds}",
    "code": "The room's code",
    "nickname": "A nickname for the big screen (optional)",
    "join": "Join",
    "voter": "Voter {number}",
    "you_are_in": "You are in. Watch the screen!",
    "tap": "Tap a card.",
    "sending": "Sending…",
    "not_sent": "Not sent yet",
    "your_vote": "Your vote",
    "may_change": "You can change your vote until the round closes.",
    "vote_closed": "Voting has closed",
    "too_late": "Too late: that round had closed.",
    "answer_was_shown": "The answer has been shown, so the votes are final.",
    "right": "Right!",
    "wrong": "Not this time.",
    "right_so_far": "{right} right",
    "your_score": "You got {right} of {rounds}",
    "room_closed": "The room has closed. Thanks for playing!",
    "wrong_code": "That is not this room's code. It is on the big screen.",
    "many_wrong_codes": "Many wrong codes came from this network. Try again in a few seconds.",
    "long_nickname": "A nickname has at most {count} characters.",
    "full": "The room is full: it takes {count} voters.",
    "busy": "Too many requests. Wait a moment.",
    "lost": "The room does not answer: the network is down, or the room has closed. Still trying…",
    "unreachable": "The room does not answer. Are you on the hall's network?",
}


def date_word(when: str) -> str:
    """Return the key under which a room's words hold the translation of a card's date."""
    return f"date {when}"
