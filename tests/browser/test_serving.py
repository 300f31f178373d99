"""What the server gives away, and what it holds on to."""

import psutil
import pytest
import requests
from streamlit import config as streamlit_config
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import connect

from benchmarks.driving import WHICHNEWER_APP, serve


def drop_in(url):
    """A visit that lasts as long as the page's script."""
    address = url.replace("http", "ws") + "/_stcore/stream"
    with connect(address, subprotocols=["streamlit"], max_size=None, proxy=None) as socket:
        socket.send(BackMsg(rerun_script={"page_name": "room"}).SerializeToString())
        while not ForwardMsg.FromString(socket.recv(60)).HasField("script_finished"):
            pass


@pytest.mark.parametrize(
    ("host", "status"), [("localhost", 200), ("127.0.0.1", 200), ("[::1]", 200), ("a.example", 400)]
)
def test_on_localhost_the_app_answers_to_no_other_name(url, host, status):
    assert requests.get(url, headers={"Host": host}, timeout=30).status_code == status


def test_a_visitor_sees_no_traceback():
    assert streamlit_config.get_option("client.showErrorDetails") == "none"


def test_visits_run_out_of_no_files_from_the_limit_that_macos_starts_with(sealed_off):
    """Streamlit keeps 128 ended visits for two minutes, each with three open files."""
    with serve(["sh", "-c", 'ulimit -Sn 256; exec "$0" "$@"', *WHICHNEWER_APP], {}) as server:
        held = []
        for _ in range(160):
            drop_in(server.url)
            held.append(psutil.Process(server.pid).num_fds())
        assert held[-1] - held[135] < 15
