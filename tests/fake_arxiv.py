"""A loopback server with the arXiv API's habits, good and bad. Its abstracts are invented."""

import re
import threading
import time
from collections import namedtuple
from datetime import datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlparse
from xml.sax.saxutils import escape

from .invented import abstract_for

WELL_FORMED = re.compile(r"(\d{4}\.\d{4,5}|[a-z-]+/\d{7})(v\d+)?")
SEARCH = re.compile(r"cat:(\S+) AND submittedDate:\[(\d{12}) TO (\d{12})\]")
Paper = namedtuple("Paper", "id submitted categories version")


def feed(entries):
    body = "".join(
        f"<entry><id>{address}</id><title>Invented</title><summary>{escape(text)}</summary></entry>"
        for address, text in entries
    )
    return f'<?xml version="1.0"?><feed xmlns="http://www.w3.org/2005/Atom">{body}</feed>'


def hits(papers, total, texts):
    """A search gives each paper's latest version, with the first one's date."""
    entries = []
    for paper in papers:
        text = texts.get(paper.id) or abstract_for(paper.id)
        tags = "".join(f'<category term="{name}"/>' for name in sorted(paper.categories))
        entries.append(
            f"<entry><id>http://arxiv.org/abs/{paper.id}v{paper.version}</id>"
            f"<summary>{escape(text) if paper.version == 1 else 'An invented revision.'}</summary>"
            f"<published>{paper.submitted.isoformat()}Z</published>"
            f'{tags}<category term="I.2.7"/><a:primary_category term="{paper.categories[0]}"/>'
            "</entry>"
        )
    return (
        '<feed xmlns="http://www.w3.org/2005/Atom" xmlns:a="http://arxiv.org/schemas/atom" '
        'xmlns:o="http://a9.com/-/spec/opensearch/1.1/">'
        f"<o:totalResults>{total}</o:totalResults>{''.join(entries)}</feed>"
    )


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        query = parse_qs(urlparse(self.path).query)
        ids = query["id_list"][0].split(",") if "id_list" in query else None
        self.server.requests.append(ids or [*query["search_query"], *query["start"]])
        self.server.times.append(time.monotonic())
        fault = self.server.faults.pop(0) if self.server.faults else None
        if isinstance(fault, int):
            self.reply(fault, "Not now")
        elif fault == "stall":
            time.sleep(3)
        elif fault == "trickle":
            self.trickle()
        elif fault is not None:
            self.reply(200, fault)
        elif ids is None:
            self.search(query)
        elif len(ids) > 600:
            self.reply(414, "Too long")
        elif bad := [paper for paper in ids if not WELL_FORMED.fullmatch(paper)]:
            self.reply(400, feed([("https://arxiv.org/api/errors#id", f"incorrect id {bad[0]}")]))
        else:
            self.reply(200, feed(self.entries(ids)[: int(query.get("max_results", ["10"])[0])]))

    def search(self, query):
        category, *bounds = SEARCH.fullmatch(query["search_query"][0]).groups()
        first, last = (datetime.strptime(bound, "%Y%m%d%H%M") for bound in bounds)
        found = [
            paper
            for paper in sorted(self.server.papers, key=lambda paper: paper.submitted)
            if category in paper.categories and first <= paper.submitted <= last
        ]
        page = found[int(query["start"][0]) :][: int(query["max_results"][0])]
        self.reply(200, hits(page, len(found), self.server.texts))

    def entries(self, ids):
        entries = []
        for paper, version in (WELL_FORMED.fullmatch(each).groups() for each in reversed(ids)):
            text = self.server.texts.get(paper, abstract_for(paper))
            if text is not None:
                text = text if version == "v1" else "An invented revision."
                wrapped = "  " + text.replace(" and ", "\nand ") + "\n"
                entries.append((f"http://arxiv.org/abs/{paper}{version or 'v2'}", wrapped))
        return entries

    def reply(self, status, body):
        self.send_response(status)
        self.end_headers()
        self.wfile.write(body.encode())

    def trickle(self):
        self.reply(200, "")
        for _ in range(30):
            self.wfile.write(b" ")
            time.sleep(0.1)

    def log_message(self, *args):
        pass


class FakeArxiv(ThreadingHTTPServer):
    """`faults` answer the next requests; in `texts`, None makes a paper unknown.

    `papers` are what a search can find.
    """

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.requests, self.times, self.faults, self.texts = [], [], [], {}
        self.papers = []
        self.url = f"http://127.0.0.1:{self.server_port}/api/query"
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
