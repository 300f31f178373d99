"""These show the talk, its export and a room in Chromium. No request may leave this machine."""

import os
import re
import shutil
import socket
import subprocess
import zlib
from contextlib import contextmanager
from pathlib import Path

import psutil
import pypdfium2
import pytest
from PIL import Image
from playwright.sync_api import expect

from benchmarks import driving
from engine import WhichNewerError, export_talk
from engine.room.store import Store, default_path
from engine.views.talk.checking import check_talk
from engine.views.talk.chromium import print_pdf
from engine.views.talk.html_page import document
from engine.views.talk.questions import Card, Question
from engine.views.talk.slides import only_a_vote

STORED = Path(__file__).parents[1] / "stored" / "talk-1"
FITS = """section => [document.documentElement, section, ...section.querySelectorAll(
  ".fits, .ballot header, .ballot header span")]
  .every(box => box.scrollHeight <= box.clientHeight + 1 && box.scrollWidth <= box.clientWidth)"""
IS_KEY_FREE = """() => document.body.dispatchEvent(
  new KeyboardEvent("keydown", { key: "n", bubbles: true, cancelable: true }))"""
ON_TOP = """link => { const { x, y } = link.getBoundingClientRect();
  return link.getRootNode().elementFromPoint(x + 5, y + 5).id }"""


def ready(page):
    """Wait until the slides are drawn, and return the one on show."""
    expect(page.locator(".talk.ready")).to_be_attached(timeout=90_000)
    return page.locator(".slide.shown")


def click(page, shown, part, key="PageDown"):
    """Press the clicker once. It must lead to a slide of this part, which fits the screen."""
    page.keyboard.press(key)
    expect(shown).to_have_attribute("data-part", part)
    assert shown.evaluate(FITS)
    box, window = shown.bounding_box(), page.viewport_size
    assert box["width"] == pytest.approx(window["width"], abs=1)
    assert box["y"] >= -1
    assert box["y"] + box["height"] <= window["height"] + 1


def invitation(shown):
    expect(shown.locator("[data-live=code]")).to_have_text(re.compile(r"^\w{6}$"))
    return (shown.locator(f"[data-live={name}]").inner_text() for name in ("address", "code"))


def join(visitor, address, code, nickname):
    phone = visitor(390, 800)
    phone.goto(f"http://{address}/#{code}")
    phone.locator("#nickname").fill(nickname)
    phone.locator("form button").click()
    expect(phone.locator("#game")).to_be_visible()
    return phone


def vote(phone, side):
    phone.locator(".card").nth(side).click()
    expect(phone.locator(".card").nth(side)).to_have_attribute("aria-pressed", "true")


def go_to(page, menu, title):
    page.get_by_test_id("stHeader").get_by_text(menu, exact=True).first.click()
    page.get_by_test_id("stTopNavDropdownLink").filter(has_text=title).click()


def answers(code):
    with Store(default_path()) as store:
        return [question.newer for question in store.questions(code)]


@contextmanager
def restarted(server, environment):
    command = [*driving.WHICHNEWER_APP, server.url.rpartition(":")[2]]
    with subprocess.Popen(command, env=os.environ | environment, stdout=subprocess.DEVNULL) as app:
        try:
            yield
        finally:
            app.kill()


@pytest.mark.parametrize(("run", "screen"), [("arxiv", (1024, 768)), ("speeches", (1920, 1080))])
def test_an_edited_talk_by_clicker_alone_through_a_kill(
    visitor, deck_corpus, home, tmp_path, run, screen
):
    file = shutil.copytree(STORED, tmp_path / "talk") / "talk.md"
    environment = {"WHICHNEWER_CORPUS": str(deck_corpus), "WHICHNEWER_RUN": run}
    environment["WHICHNEWER_TALK"] = str(file)
    # Another test's room would take a usual port during the kill. The restart must recall this one.
    own_port = {"WHICHNEWER_ROOM_PORT": str(driving.unused_port())}
    with driving.serve(driving.WHICHNEWER_APP, environment | own_port) as server:
        page = visitor(*screen)
        page.goto(f"{server.url}/talk")
        shown = ready(page)
        expect(shown).to_contain_text("Die Vortragende")
        click(page, shown, "join")
        address, code = invitation(shown)
        first, second = answers(code)
        phones = [join(visitor, address, code, name) for name in ("<b>*Ada*</b>", "Bo", "")]
        expect(shown).to_contain_text("3 sind dabei")

        click(page, shown, "voting")
        expect(phones[0].locator("#headline")).to_have_text("Was ist neuer?")
        vote(phones[0], first), vote(phones[1], 1 - first)
        expect(shown).to_contain_text("2 von 3 haben gewählt")
        assert set(page.locator("output").all_text_contents()) <= {"", "0"}  # no count shows yet
        expect(shown.locator(".hands")).to_be_hidden()
        page.keyboard.press("7")  # hands beside the phones: the speaker sees what was typed
        expect(shown.locator(".hands input").first).to_be_visible()
        assert shown.evaluate(FITS)
        page.keyboard.press("Backspace")
        click(page, shown, "closed")
        expect(phones[1].locator(".card").first).to_be_disabled()
        click(page, shown, "voting", "PageUp")
        vote(phones[1], first)
        expect(phones[2].locator(".card").first).to_be_enabled()  # it has heard of the reopening

        psutil.Process(server.pid).kill()
        expect(phones[2].get_by_role("alert")).to_contain_text("does not answer")
        phones[2].locator(".card").nth(1 - first).click()
        expect(phones[2].locator("#cards")).to_contain_text("Not sent yet")
        expect(page.locator("#status")).to_contain_text("does not answer")
        if run == "arxiv":  # Streamlit takes some seconds to put up its own dialog
            expect(page.get_by_text("Connection error")).to_be_attached(timeout=90_000)
            box = page.get_by_text("Notes", exact=True).bounding_box()
            page.mouse.click(box["x"] + 5, box["y"] + 5)  # the mouse still works too
            expect(page.locator("aside")).to_be_visible()
            page.keyboard.press("n")
        with restarted(server, environment):
            expect(shown).to_contain_text("3 von 3 haben gewählt", timeout=120_000)
            click(page, shown, "closed")
            expect(shown.locator(f'output[data-side="{first}"]')).to_have_text("2")
            expect(shown.locator(f'output[data-side="{1 - first}"]')).to_have_text("1")
            click(page, shown, "revealed")
            expect(shown.locator("h1")).to_have_text(re.compile(r"ist neuer, um \d+,\d Jahre"))
            expect(phones[0].locator("#headline")).to_have_text(
                f"Richtig! {'AB'[first]} ist neuer."
            )
            expect(phones[2].locator(".card").nth(first)).to_contain_text("✓")
            expect(phones[2].locator(".card").nth(1 - first)).to_have_text(
                re.compile("✗ [^✓]*Your vote[^✓]*$")
            )

            click(page, shown, "voting")
            for phone in phones:  # each reconnects in its own time, and until then shows round 1
                expect(phone.locator("#where")).to_have_text("Runde 2 von 2")
                vote(phone, second)
            for part in ("closed", "revealed", "", "", "", "score"):
                click(page, shown, part)
            winners = shown.locator(".leaders tr").first.locator("bdi")
            expect(winners).to_have_text(["<b>*Ada*</b>", "Bo"])
            click(page, shown, "hall")
            expect(shown.locator("[data-live=tiles] .majority b")).to_have_text("2 / 2")
            expect(shown.locator("[data-live=tiles] .member b")).to_have_text("1,7 / 2")
            expect(shown.locator(".plate .point")).to_have_count(5)  # two rounds, and three sums

            if run == "speeches":
                file.write_text(file.read_text("utf-8").replace("Saal", "Raum"), "utf-8")
                page.reload()
                shown = ready(page)
                expect(shown.locator("h1")).to_have_text("Der Raum als Modell")
                expect(shown.locator("[data-live=tiles] .majority b")).to_have_text("2 / 2")


def test_the_whole_talk_with_its_presenters_view(page, url):
    page.set_viewport_size({"width": 1280, "height": 720})
    page.goto(f"{url}/talk?slide=2")
    shown = ready(page)
    expect(shown).to_contain_text("The task")
    page.keyboard.press("m")
    page.get_by_label("Rehearse").check()
    with Store(default_path()) as store:
        before = store.rooms()
    parts = page.locator("section").evaluate_all("all => all.map(each => each.dataset.part)")
    for part in parts[2:]:
        click(page, shown, part)
        assert shown.locator(".plate").count() == shown.locator(".plate:has(svg g *)").count()
        if part == "join":
            expect(shown.get_by_alt_text("QR")).to_be_visible()
            expect(shown.locator("[data-live=code]")).to_have_text("SAMPLE")
        if part == "closed":
            assert sum(map(int, shown.locator("output").all_text_contents())) > 0
    expect(page.locator("#status")).to_contain_text("Rehearsal")
    with Store(default_path()) as store:
        assert store.rooms() == before

    page.keyboard.press("Home")
    with page.expect_popup() as opened:
        page.keyboard.press("p")
    desk = opened.value
    expect(desk.locator("#next")).to_contain_text("The task")
    desk.keyboard.press("PageDown")
    expect(page).to_have_url(f"{url}/talk?slide=2&run=arxiv")
    expect(desk.locator("#script")).to_contain_text("We judge on")
    expect(desk.locator("#elapsed")).to_have_text(re.compile(r"0:(?!00)\d\d"))
    for key in "nm":  # neither may show the hall anything
        desk.keyboard.press(key)
    expect(desk.get_by_label("Rehearse")).to_be_checked()
    expect(page.locator(".talk aside:visible, .talk dialog:visible")).to_have_count(0)
    desk.keyboard.press("Escape")
    page.keyboard.press("n")  # nor may a slip in the slides' own window
    expect(page.locator(".talk aside")).to_be_hidden()
    page.keyboard.press("Escape")
    expect(shown).to_be_visible()
    desk.get_by_role("button", name="Black screen").click()
    expect(page.locator("#blank")).to_be_visible()
    page.reload()
    expect(ready(page)).to_contain_text("The task")
    expect(desk.locator(".paused")).to_have_count(0)
    expect(page.locator("#blank")).to_be_visible()
    assert page.get_by_role("button", name="Leave the talk").evaluate(ON_TOP) == "blank"
    expect(desk.locator("#now")).to_have_attribute("data-blank", "The hall sees a black screen")
    desk.keyboard.press("b")
    expect(desk.locator("#now[data-blank]")).to_have_count(0)

    page.get_by_role("button", name="Leave the talk").click()
    expect(page.locator(".talk")).to_have_count(0)
    assert page.evaluate(IS_KEY_FREE)
    driving.settle(page)
    go_to(page, "Present", "Give a talk")
    expect(ready(page)).to_contain_text("The task")


def test_the_exported_file_stands_alone_and_takes_hands(page, deck_corpus, tmp_path, monkeypatch):
    monkeypatch.setenv("WHICHNEWER_CORPUS", str(deck_corpus))
    export_talk(tmp_path / "talk.html", talk=STORED / "talk.md")
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.context.set_offline(True)
    page.set_viewport_size({"width": 1920, "height": 1080})
    page.goto((tmp_path / "talk.html").as_uri())
    shown = ready(page)
    click(page, shown, "join")
    expect(shown.get_by_text("Raise your hand")).to_be_visible()
    click(page, shown, "voting")
    expect(shown.locator(".ballot p").first).to_contain_text("on α^2 and *stars*.")
    page.keyboard.type("12\n305")
    page.keyboard.press("Backspace")
    click(page, shown, "closed")
    expect(shown.locator("output")).to_have_text(["12", "30"])
    shown.get_by_label("Hands for A").fill("41")
    click(page, shown, "revealed")  # though a field had the focus
    page.reload()
    expect(ready(page).locator("output")).to_have_text(["41", "30"])
    expect(shown.locator("[data-live=majority]")).to_contain_text("A")

    for part in ("voting", "closed", "revealed", "", ""):
        click(page, shown, part)
    assert page.url.endswith("#10")
    slider = shown.get_by_role("slider")
    box = slider.bounding_box()
    page.mouse.move(box["x"] + 8, box["y"] + box["height"] / 2)
    page.mouse.down()
    for x, share in ((box["x"], 0), (box["x"] + box["width"], 1)):  # the button is still down
        page.mouse.move(x, box["y"] + box["height"] / 2, steps=3)
        expect(slider).to_have_attribute("aria-valuetext", re.compile(f"^{share:.0%} "))
    page.mouse.up()
    click(page, shown, "")
    assert shown.locator("img").evaluate("image => image.naturalWidth") > 0
    page.keyboard.press("Home")  # for a second class
    for part in ("join", "voting", "closed"):
        click(page, shown, part)
    expect(shown.locator("output")).to_have_text(["0", "0"])
    assert {url for url in requests if not url.startswith(("data:", "blob:"))} == {
        page.url.split("#")[0]
    }


def test_each_example_of_a_figure_comes_by_key_and_fits(page, tmp_path):
    (tmp_path / "t.md").write_text("# One\n---\n# Two\n{{ figure.lookalikes }}")
    for name in ("first", "second"):
        export_talk(tmp_path / f"{name}.html", talk=tmp_path / "t.md", run="arxiv")
    page.goto((tmp_path / "first.html").as_uri() + "#2")
    shown = ready(page)
    for number in "123":
        expect(shown.locator("[aria-pressed=true]")).to_contain_text(f"{number} ·")
        heights = [shown.locator(part).bounding_box()["height"] for part in ("figure", ".plate")]
        assert heights[0] <= heights[1]
        page.keyboard.press("+")
    page.goto((tmp_path / "second.html").as_uri())  # another file keeps its own place
    expect(ready(page)).to_contain_text("One")


def test_the_longest_cards_leave_the_tally_on_the_screen(page, shipped, tmp_path):
    texts = ("An <b>invented</b> sentence. " * 41, "W" * 700)
    guess = "in some more words than fit a line, 2003"
    asked = [Question([Card(text, "Dec 2001", guess=guess) for text in texts], 0, 0, 0.7)]
    talk = only_a_vote(asked, shipped, "newer", has_phones=False)
    (tmp_path / "room.html").write_text(document(talk), "utf-8")
    page.set_viewport_size({"width": 1024, "height": 768})
    page.goto((tmp_path / "room.html").as_uri())
    shown = ready(page)
    expect(shown).to_contain_text("An <b>invented</b> sentence.")
    page.keyboard.type("30\n30")
    for part in ("closed", "revealed"):
        click(page, shown, part)
        expect(shown.locator("output").last).to_be_in_viewport(ratio=1)
    expect(shown.locator(".tie")).to_have_text("undecided")


def test_a_second_tab_only_looks_until_the_speaker_hands_over(page, url, visitor):
    page.goto(f"{url}/talk?slide=3")
    shown = ready(page)
    address, code = invitation(shown)
    phone = join(visitor, address, code, "")
    page.keyboard.press("PageDown")
    expect(phone.locator(".card").first).to_be_enabled()

    second = page.context.new_page()
    second.goto(f"{url}/talk")
    looking = ready(second)
    second.keyboard.press("PageDown")
    expect(looking).to_contain_text("The task")
    expect(second.locator("#status")).to_contain_text("only looks")
    page.reload()  # which loses it no lead
    vote(phone, 0)
    expect(ready(page)).to_contain_text("1 of 1 voted")
    expect(page.locator("#status")).to_be_hidden()

    for part in ("join", "voting", "closed", "revealed"):
        second.keyboard.press("PageDown")
        expect(looking).to_have_attribute("data-part", part)
    expect(looking.locator(".answer")).to_be_hidden()  # the phones can still vote

    second.get_by_role("button", name="Lead from here").click()
    expect(looking.locator(".answer")).to_be_visible()
    expect(phone.locator("#headline")).to_contain_text("is newer.")
    expect(page.locator("#status")).to_contain_text("only looks")
    page.close()
    for _ in range(2):
        second.keyboard.press("PageUp")
    expect(phone.locator("#hint")).to_contain_text("the votes are final")
    expect(phone.locator(".card").first).to_be_disabled()

    second.keyboard.press("PageUp")
    second.keyboard.press("m")
    second.get_by_role("button", name="Close the room").click()
    second.get_by_role("dialog", name="sure").get_by_role("button", name="Close the room").click()
    expect(phone.locator("#headline")).to_contain_text("The room has closed")
    second.get_by_role("button", name="Open a new room").click()
    assert list(invitation(looking))[1] != code


def test_a_second_class_by_hands_starts_afresh_and_the_first_keeps_its_counts(url, visitor):
    counts = {}
    for for_a in (12, 7):
        (page := visitor(1280, 720)).goto(f"{url}/talk")
        shown = ready(page)
        for part in ("", "join"):
            click(page, shown, part)
        if counts:
            expect(page.locator("#status")).to_contain_text("start afresh")
        _, code = invitation(shown)
        counts[code] = (for_a, 0)
        for part in ("voting", "closed"):
            click(page, shown, part)
        expect(shown.locator("output")).to_have_text(["0", "0"])
        page.keyboard.type(str(for_a))
        with Store(default_path()) as store:
            while store.hands(code)[0] != counts[code]:
                page.wait_for_timeout(100)
    with Store(default_path()) as store:
        assert [store.hands(code)[0] for code in counts] == [(12, 0), (7, 0)]


def test_a_german_talk_from_a_file_with_a_tie_and_a_reload(page, tmp_path):
    words = {"undecided": "unentschieden", "room": "Das Publikum", "model": "Das Modell"}
    words |= {"sure": "'zu {chance} sicher'", "black": "Schwarz", "notes": "Notizen"}
    front = "".join(f"  {name}: {text}\n" for name, text in words.items())
    (tmp_path / "t.md").write_text(f"---\nwords:\n{front}---\n{{{{ vote }}}}")
    export_talk(tmp_path / "t.html", "speeches", tmp_path / "t.md")
    page.set_viewport_size({"width": 1280, "height": 720})
    page.goto((tmp_path / "t.html").as_uri())
    shown = ready(page)
    expect(page.get_by_role("button", name="Notizen")).to_be_visible()
    with page.expect_popup() as opened:
        page.keyboard.press("p")
    expect((desk := opened.value).get_by_role("button", name="Schwarz")).to_be_visible()
    page.keyboard.type("3\n3")
    page.reload()
    ready(page)
    expect(desk.locator("#desk:not(.paused)")).to_be_visible()
    expect(desk.locator("#now input").first).to_have_value("3")
    for part in ("closed", "revealed"):
        desk.keyboard.press("PageDown")
        expect(shown).to_have_attribute("data-part", part)
    expect(shown.locator(".tie")).to_have_text("unentschieden")
    box = shown.locator("[data-live=standing]").bounding_box()
    assert box["x"] + box["width"] <= 1280 - 55
    assert len(page.context.pages) == 2


def test_check_measures_the_type(browser, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    slides = ["# Fine\n{{ chart.guesses }}", "- An invented point\n" * 14, "- Another\n" * 90]
    Path("t.md").write_text("\n---\n".join([*slides, "Line\n\n" * 8 + "{{ figure.cloud }}"]))
    report = check_talk("t.md", "speeches")
    assert re.fullmatch(r"t.md, line 4: slide 2 shrinks to \d\d px.*", report.small_type[0])
    assert ["slide 4 shrinks" in each for each in report.small_type] == [False, True]
    assert re.fullmatch("t.md, line 20: slide 3 runs off the screen.*", *report.faults)


def test_a_pdf_has_a_page_for_each_slide_and_its_chart(browser, tmp_path):
    slides = ["# One", "{{ vote }}", "{{ hall }}", "# Two\n{{ chart.gaps }}"]
    (tmp_path / "talk.md").write_text("\n---\n".join(slides))
    export_talk(tmp_path / "talk.pdf", talk=tmp_path / "talk.md")
    pdf = (tmp_path / "talk.pdf").read_bytes()
    assert pdf.startswith(b"%PDF")
    assert len(re.findall(rb"/Type\s*/Page\b", pdf)) == 4  # with no votes, no tally and no hall
    streams = re.findall(rb"FlateDecode[^>]*>> stream\n(.*?)\nendstream", pdf, re.DOTALL)
    drawn = b"".join(zlib.decompress(stream) for stream in streams)
    assert re.search(rb"0 \.6196 \.451 RG", drawn)  # a line in the blend's green
    pages = pypdfium2.PdfDocument(pdf)
    numbers = [
        re.search(r"\d+ ?/ ?\d+", page.get_textpage().get_text_range())[0].replace(" ", "")
        for page in pages
    ]
    assert numbers == ["1/4", "2/4", "3/4", "4/4"]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["talk.md", "talk.pdf"]


def test_a_pdf_waits_for_a_large_picture_and_is_never_blank(browser, tmp_path):
    Image.new("RGB", (4000, 3000), "red").save(tmp_path / "a.png")
    (tmp_path / "talk.md").write_text("# An invented map\n![](a.png)")
    export_talk(tmp_path / "talk.pdf", "speeches", tmp_path / "talk.md")
    (page,) = pypdfium2.PdfDocument((tmp_path / "talk.pdf").read_bytes())
    assert "An invented map" in page.get_textpage().get_text_range()
    assert page.render().to_pil().convert("RGB").getpixel((480, 300)) == (255, 0, 0)
    with pytest.raises(WhichNewerError, match="did not draw the slides"):
        print_pdf("<p>…", tmp_path)
    assert not (tmp_path / "blank.pdf").exists()


def test_the_room_page_from_opening_to_closing(page, url, visitor):
    page.set_viewport_size({"width": 1280, "height": 720})
    page.goto(f"{url}/room")
    page.get_by_role("radio", name="3").click()
    page.get_by_role("button", name="Open a room").click()
    shown = ready(page)
    address, code = invitation(shown)
    newer = answers(code)[0]

    phone = visitor(390, 800)
    phone.goto(f"http://{address}")
    phone.locator("#code").fill("WRONG")
    phone.get_by_role("button", name="Join").click()
    expect(phone.get_by_role("alert")).to_contain_text("not this room's code")
    phone.locator("#code").fill(code.lower())
    expect(phone.get_by_role("alert")).to_be_hidden()
    phone.locator("#nickname").fill("Not fit")
    phone.get_by_role("button", name="Join").click()
    expect(shown).to_contain_text("1 joined")

    click(page, shown, "voting")
    vote(phone, 1 - newer)
    phone.reload()
    vote(phone, newer)
    assert phone.evaluate("document.documentElement.scrollWidth") <= 390
    page.keyboard.press("End")  # in mid-vote, which must not give the answer away
    expect(phone.locator("#headline")).to_contain_text("Watch the screen")
    expect(shown).to_contain_text("No votes were counted")
    for key in ("Home", "PageDown", "PageDown", "PageDown", "End", "PageUp"):
        page.keyboard.press(key)
    expect(shown.locator("bdi")).to_have_text("Not fit")
    page.keyboard.press("m")
    page.get_by_label("Show nicknames").uncheck()
    page.get_by_role("button", name="Done").click()
    expect(shown.locator("bdi")).to_have_count(0)

    with page.expect_download() as download:
        page.get_by_role("link", name="Votes as CSV").click()
    assert "Not fit" in download.value.path().read_text()

    again = visitor(1280, 720)  # another browser knows only what the room does
    again.goto(f"{url}/room")
    expect(ready(again).locator(".leaders")).to_contain_text("Voters: 1")
    again.close()

    page.keyboard.press("m")
    page.get_by_role("button", name="Close the room").click()
    page.get_by_role("button", name="Cancel").click()
    expect(phone.locator("#headline")).to_have_text("You got 1 of 1")
    page.keyboard.press("m")
    page.get_by_role("button", name="Close the room").click()
    page.get_by_role("dialog", name="sure").get_by_role("button", name="Close the room").click()
    expect(phone.locator("#headline")).to_contain_text("The room has closed")
    expect(page.get_by_role("button", name="Open a room")).to_be_visible()
    while is_listening(address):
        page.wait_for_timeout(200)


def is_listening(address):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", int(address.split(":")[1]))) == 0
