"""Playing as a visitor does, on any host."""

from playwright.sync_api import expect

IN_VIEW = """(round) =>
    [...round.querySelectorAll(".card, .dial, .verdict, footer > .buttons > button")]
    .map((part) => part.getBoundingClientRect())
    .every((box) => box.top >= 0 && box.bottom <= innerHeight && box.right <= innerWidth)
    && [...round.querySelectorAll("span.words")].every(
        (w) => w.scrollHeight <= w.clientHeight + 1 && w.scrollWidth <= w.clientWidth + 1)"""


def on_round(page, number, state="open"):
    shown = page.locator(f".round.{state}[data-round='{number}']")
    expect(shown).to_be_visible()
    return shown


def middle(page, selector):
    box = page.locator(selector).last.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def tap(page, selector):
    """Where the thing is now: a finger does not scroll to it first."""
    page.touchscreen.tap(*middle(page, selector))


def play_round(page, number, key="ArrowLeft"):
    """Answer and move on, by keyboard."""
    for state, press in (("open", key), ("revealed", "Enter")):
        page.wait_for_selector(f".round.{state}[data-round='{number}']")
        page.keyboard.press(press)


def play_to_the_end(page, picks="AB" * 5):
    """By touch if the device has it, else by keyboard. Returns all that was on the screen."""
    by_touch, seen, number = page.evaluate("navigator.maxTouchPoints > 0"), [], 0
    is_guess = "guess" in on_round(page, 0).get_attribute("class")
    while not page.locator(".over").count():
        side = "AB".index(picks[number])
        assert on_round(page, number).evaluate(IN_VIEW)
        seen.append(page.locator(".play").text_content())
        if is_guess and by_touch:
            tap(page, ".dial")
            tap(page, ".primary")
        elif is_guess:
            page.keyboard.press("ArrowLeft")
            page.keyboard.press("Enter")
        elif by_touch:
            tap(page, f"button.card >> nth={side}")
        else:
            page.keyboard.press(("ArrowLeft", "ArrowRight")[side])
        assert on_round(page, number, "revealed").evaluate(IN_VIEW)
        seen.append(page.locator(".play").text_content())
        page.wait_for_timeout(620 * is_guess)  # Guess and Next share a place and a key
        tap(page, ".next") if by_touch else page.keyboard.press("Enter")
        expect(page.locator(".revealed")).to_have_count(0)
        number += 1
    return [*seen, page.locator(".play").text_content()]


def shared(page, name):
    """What "Challenge a friend" gives."""
    page.get_by_role("button", name="Challenge a friend").click()
    page.get_by_label("Your name").fill(name)
    result = page.get_by_label("Your result", exact=True).input_value()
    page.keyboard.press("Escape")
    return result
