"""Twenty visitors at once, each on a socket of their own, speaking as a browser does."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import connect

from engine.quiz.dealing import Settings
from engine.quiz.game import new_game

from ..invented import abstract_for

VISITORS, ROUNDS = 20, 3


def rerun(socket, page, query="", click=None):
    """The page's elements once its script has ended."""
    request = BackMsg(rerun_script={"page_name": page, "query_string": query})
    if click:
        request.rerun_script.widget_states.widgets.add(id=click, trigger_value=True)
    socket.send(request.SerializeToString())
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


def button(elements, key):
    return next(element.button.id for element in elements if element.button.id.endswith(key))


def test_twenty_at_once_see_no_error_and_only_their_own_game(url, shipped):
    together = Barrier(VISITORS)

    def visit(number):
        """Pairs share a seed. The odd one of a pair is always right, the even one always wrong."""
        seed, is_right = str(number // 2), number % 2
        address, query = url.replace("http", "ws") + "/_stcore/stream", f"seed={seed}"
        with connect(address, subprotocols=["streamlit"], max_size=None, proxy=None) as socket:
            together.wait(60)
            shown = rerun(socket, "quiz", query)
            for n, played in enumerate(new_game(shipped, Settings(seed)).rounds[:ROUNDS]):
                for card in played.cards:
                    assert abstract_for(card.id).split()[2] in str(shown)
                side = played.newer if is_right else 1 - played.newer
                shown = rerun(socket, "quiz", query, button(shown, f"pick-{side}-{n}"))
                shown = rerun(socket, "quiz", query, button(shown, f"next-{n}"))
            board = next(e.html.body for e in shown if 'data-name="you"' in e.html.body)
            rerun(socket, ("date", "blend", "words", "results", "gap")[number % 5])
        return board.partition('data-name="you"')[2].partition("<b>")[2][0]

    with ThreadPoolExecutor(VISITORS) as pool:
        assert list(pool.map(visit, range(VISITORS))) == ["0", str(ROUNDS)] * (VISITORS // 2)
