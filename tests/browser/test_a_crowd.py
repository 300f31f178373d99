"""Twenty visitors at once, each on a socket of their own, speaking as a browser does."""

import json
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from streamlit.components.v2.bidi_component.main import _make_trigger_id
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.util import calc_hash
from websockets.sync.client import connect

from engine.quiz.dealing import Settings
from engine.quiz.game import new_game

from ..invented import abstract_for

VISITORS, ROUNDS = 20, 3


def rerun(socket, page, widget=None, **request):
    """The page's elements once its script has ended. A `request` goes to the game's component."""
    message = BackMsg(rerun_script={"page_name": page, "page_script_hash": calc_hash(page)})
    if widget:
        message.rerun_script.widget_states.widgets.add(
            id=_make_trigger_id(widget, "events"),
            json_trigger_value=json.dumps([{"event": "request", "value": request}]),
        )
    socket.send(message.SerializeToString())
    elements = []
    while True:
        message = ForwardMsg.FromString(socket.recv(200))
        if message.HasField("new_session"):
            elements.clear()
        elements.append(message.delta.new_element)
        ended = message.HasField("script_finished")
        if ended and message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN:
            assert not [e for e in elements if e.HasField("exception") or e.alert.format == 1]
            return elements


def board(elements):
    return next(element.bidi_component for element in elements if element.bidi_component.id)


def test_twenty_at_once_see_no_error_and_only_their_own_game(url, shipped):
    together = Barrier(VISITORS)

    def visit(number):
        """Pairs share a seed. The odd one of a pair is always right, the even one always wrong."""
        seed, is_right = str(number // 2), number % 2
        address, games = url.replace("http", "ws") + "/_stcore/stream", {}

        def make(**move):
            sent = {"id": "1", "move": move, "link": {"seed": seed}, "games": [*games.values()]}
            reply = json.loads(board(rerun(socket, "quiz", widget, **sent)).json)["reply"]
            games.update(reply["save"])
            return reply["html"]

        with connect(address, subprotocols=["streamlit"], max_size=None, proxy=None) as socket:
            together.wait(60)
            widget = board(rerun(socket, "quiz")).id
            shown = make(do="open")
            for n, played in enumerate(new_game(shipped, Settings(seed)).rounds[:ROUNDS]):
                for card in played.cards:
                    assert abstract_for(card.id).split()[2] in shown
                make(do="answer", round=n, pick=played.newer if is_right else 1 - played.newer)
                shown = make(do="next", round=n)
            rerun(socket, ("date", "blend", "words", "results", "gap")[number % 5])
        return shown.partition('<b class="you">')[2][0]

    with ThreadPoolExecutor(VISITORS) as pool:
        assert list(pool.map(visit, range(VISITORS))) == ["0", str(ROUNDS)] * (VISITORS // 2)
