"""Each phone is told where the game stands by its own ballot."""

from dataclasses import dataclass

from ..views.phone.phone_words import date_word
from ..views.phone.view import Answer, Ballot
from ..views.talk.questions import Question
from .store import LOBBY, OVER, REVEALED, VOTING, Room, Store, Voter


@dataclass(frozen=True)
class Stage:
    """The stage is what all ballots have in common. The phones hear when it changes."""

    room: Room
    questions: list[Question]
    counted: frozenset[int]
    """These rounds have had votes, and their answers have been shown."""
    last_witness: int

    @classmethod
    def of(cls, store: Store, code: str) -> "Stage":
        room = store.room(code)
        counted = room.scored & store.played(code)
        return cls(room, store.questions(code), counted, store.last_witness(code, room.current))

    def ballot(self, voter: Voter, picks: dict[int, int], pause: float) -> Ballot:
        room, question = self.room, self.questions[self.room.current]
        answer = None
        if room.phase == REVEALED:
            dates = [room.words.get(date_word(card.when), card.when) for card in question.cards]
            answer = Answer(question.newer, dates)
        is_in_a_round = room.is_open and room.phase not in (LOBBY, OVER)
        return Ballot(
            nickname=voter.nickname,
            is_open=room.is_open,
            phase=room.phase,
            round=room.current,
            rounds=room.rounds,
            cards=[card.text for card in question.cards] if is_in_a_round else [],
            answer=answer,
            pick=picks.get(room.current),
            may_vote=room.is_open and room.phase == VOTING and voter.id > self.last_witness,
            score=sum(picks.get(n) == self.questions[n].newer for n in self.counted),
            counted=len(self.counted),
            pause=pause,
        )
