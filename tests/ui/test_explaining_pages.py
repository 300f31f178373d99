import re

import pytest

from engine.sources.arxiv.source import INVENTED
from ui.dating import upload

from .conftest import figures, text
from .date_box import box_of, typed
from .live import mounted


def compared(app, words, side):
    return app.text_area(key=f"text-{side}").set_value(words).run()


def test_the_first_example_is_dated_and_marked_as_invented(visit, shipped):
    app, dates = visit("date"), shipped.date([INVENTED["Chatbots"]]).iloc[0]
    page = text(app)
    assert box_of(app)["box"]["examples"][0]["about"] == "This text is invented."
    assert f"interval {int(dates['low'])} to {int(dates['high'])}" in page
    assert all(f">{int(dates[name])}<" in page for name in shipped.models)
    app.button_group(key="dater-A").set_value("tfidf").run()
    assert f"which leads to {int(dates['tfidf'])}." in text(app)
    nearest = shipped.nearest(INVENTED["Chatbots"])["id"].tolist()
    assert re.findall(r'href="https://arxiv.org/abs/([^"]+)', page) == nearest


def test_an_edit_shows_how_far_the_date_moved(visit, shipped):
    before = INVENTED["Chatbots"]
    after = before.replace("Large language models (LLMs)", "Expert systems")
    first, second = shipped.date([before, after])["blend"]
    page = text(typed(visit("date"), after))
    assert f"−{first - second:.1f} years by your edit" in page


def test_amiss_texts_get_a_word(visit):
    app = visit("date")
    assert not figures(typed(app, ""))
    assert "too short" in text(typed(app, "Pies."))
    assert "was cut" in text(typed(app, INVENTED["Graphene"] + " Nothing more."))
    assert "Could not get arXiv:0704.0001" in text(typed(app, "0704.0001"))
    assert not figures(app)


def test_a_link_becomes_its_abstract(visit, api):
    app = typed(visit("date"), "https://arxiv.org/abs/0704.0001v2")
    fetched = box_of(app)["fetched"]["text"]
    assert fetched.startswith("Invented text")
    assert "whose id says 2007-04" in text(typed(app, fetched))
    assert api.requests == [["0704.0001v1"]]


def test_two_texts(visit, shipped):
    app = compared(visit("date", mode="Compare two"), INVENTED["Graphene"], "A")
    (chance,) = shipped.probability([INVENTED["Early Web"]], [INVENTED["Graphene"]])
    assert f"{min(chance, 0.99):.0%} sure that A is newer" in text(app)
    assert "cannot tell them apart" in text(compared(app, INVENTED["Graphene"], "B"))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"title\nAn invented text", "Cannot read mine.csv: No column is named"),
        (bytes(range(256)), "mine.csv is not text in UTF-8"),
        (b"text\n" + b"An invented text\n" * (upload.MOST_ROWS + 1), "more than 20,000 rows"),
    ],
    ids=["column", "encoding", "rows"],
)
def test_a_bad_upload_is_named(visit, content, message):
    app = visit("date", mode="A file")
    app.file_uploader[0].set_value(("mine.csv", content, "text/csv")).run()
    assert app.error[0].value.replace("\\", "").startswith(("Cannot read mine.csv", "mine.csv"))
    assert message in app.error[0].value.replace("\\", "")


def test_words_and_the_lab_send_only_the_files_that_the_browser_asks_for(visit):
    def sent(app):
        return next(each for each in mounted(app) if "files" in each)

    app = visit("words", run="speeches")
    first, second, *_ = (piece["file"] for piece in sent(app)["view"]["counts"]["pieces"])
    assert sent(app)["files"] == {}
    app.session_state["words"] = {"wanted": [second, "../manifest.json"]}
    assert list(sent(app.run())["files"]) == [second] != [first]
    assert sent(visit("lab", run="speeches"))["view"]["sizes"][-1] > 1000
    assert "whichnewer fetch --deck" in text(visit("lab", run="arxiv"))
