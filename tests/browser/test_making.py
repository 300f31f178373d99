"""A teacher makes a game in the app, a pupil plays its file, and the teacher ranks the result."""

from playwright.sync_api import expect

from benchmarks import driving

from .. import saved_as
from .games import play_to_the_end


def test_from_a_folder_to_a_ranked_class(sealed_off, page, phone, tmp_path):
    (folder := tmp_path / "Our unit").mkdir()
    for year in range(1800, 1900, 20):
        text = "\n\n".join(saved_as.paragraphs(year))
        (folder / f"{year} to Anna.txt").write_text(text, "utf-8")
    with driving.serve(driving.WHICHNEWER_APP, {"WHICHNEWER_HOME": str(tmp_path)}) as server:
        page.goto(f"{server.url}/make")
        page.locator("input[webkitdirectory]").set_input_files(folder)
        expect(page.get_by_text("5 with a date")).to_be_visible()
        page.get_by_role("button", name="Make the game").click()
        page.get_by_role("button", name="Prepare the file").click(timeout=120_000)
        with page.expect_download(timeout=120_000) as download:
            page.get_by_role("button", name="Download the file").click(timeout=120_000)
        download.value.save_as(file := tmp_path / "game.html")

        phone.goto(file.as_uri())
        expect(phone).to_have_title("Our unit")
        assert "to Anna" not in "".join(play_to_the_end(phone))
        phone.get_by_role("button", name="Send your result").click()
        phone.get_by_label("Your name").fill("Ada")
        result = phone.get_by_role("textbox", name="Your result").input_value()

        page.get_by_role("link", name="Rank your class").click()
        page.get_by_label("The class's links").fill(f"{result}\nWN/Ben/100001/AB")
        expect(page.locator(".person th")).to_have_text(["Ada"])
        expect(page.get_by_text("cut off: 1 result (Ben)")).to_be_visible()

        phone.goto(f"{server.url}/quiz?run=our-unit")
        play_to_the_end(phone)
        phone.get_by_role("button", name="Challenge a friend").click()
        expect(phone.get_by_role("button", name="Download the game")).to_be_visible()
        assert "http" not in phone.get_by_role("textbox", name="Your result").input_value()
