"""Twenty visitors at once, each on a socket of their own, speaking as a browser does."""

import json
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.util import calc_hash
from websockets.sync.client import connect

from engine.quiz.dealing import Settings, deal

from ..invented import abstract_for

VISITORS = 20


def rerun(socket, page, widget=None, **request):
    """The page's elements once its script has ended. A `request` goes to the game's component."""
    message = BackMsg(rerun_script={"page_name": page, "page_script_hash": calc_hash(page)})
    if widget:
        value = json.dumps({"request": request})
        message.rerun_script.widget_states.widgets.add(id=widget, json_value=value)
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
    return next(e.bidi_component for e in elements if e.bidi_component.id.endswith("board"))


def test_twenty_at_once_see_no_error_and_only_their_own_game(url, shipped):
    together = Barrier(VISITORS)

    def visit(number):
        """Every two visitors share a seed."""
        address = url.replace("http", "ws") + "/_stcore/stream"
        sent = {"id": "1", "run": "arxiv", "mode": "pairs", "link": {"seed": str(number // 2)}}
        with connect(address, subprotocols=["streamlit"], max_size=None, proxy=None) as socket:
            together.wait(60)
            widget = board(rerun(socket, "quiz")).id
            game = json.loads(board(rerun(socket, "quiz", widget, **sent)).json)["reply"]["game"]
            rerun(socket, ("date", "blend", "words", "results", "gap")[number % 5])
        return [card["words"][2] for each in game["rounds"] for card in each["cards"]]

    def expected(number):
        settings = Settings(str(number // 2))
        places = [
            place for *pair, _ in deal(shipped, settings, settings.generator()) for place in pair
        ]
        return [abstract_for(text_id).split()[2] for text_id in shipped.deck["id"][places]]

    with ThreadPoolExecutor(VISITORS) as pool:
        assert list(pool.map(visit, range(VISITORS))) == list(map(expected, range(VISITORS)))
