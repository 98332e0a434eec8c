import pytest

expect = pytest.importorskip("playwright.sync_api").expect
PATIENCE = 120_000


@pytest.fixture(scope="module")
def server(start_server):
    return start_server("--no-browser")


@pytest.fixture
def opened(page, server, tmp_path):
    page.set_default_timeout(PATIENCE)
    expect.set_options(timeout=PATIENCE)
    page.request.delete(server.address + "texts")
    door = tmp_path / "open.html"  # The server, too, sends the browser by way of a file.
    door.write_text(f'<meta http-equiv="refresh" content="0;url={server.address}">')
    page.goto(door.as_uri(), wait_until="commit")
    expect(page.get_by_role("button", name="Try an example")).to_be_visible()
    return page


def drop(page, role, *paths):
    """As from a file manager: the browser gets the paths, and the page must walk the folders."""
    zone = page.locator(f"#{role} .drop")
    zone.scroll_into_view_if_needed()
    box = zone.bounding_box()
    data = {"items": [], "files": [str(path) for path in paths], "dragOperationsMask": 1}
    session = page.context.new_cdp_session(page)
    for kind in "dragEnter", "dragOver", "drop":
        session.send("Input.dispatchDragEvent", {"type": kind, "x": box["x"] + 20, "y": box["y"] + 20, "data": data})


def tab_to(page, locator):
    for _ in range(150):
        if locator.evaluate("node => node === document.activeElement"):
            return
        page.keyboard.press("Tab")
    pytest.fail(f"the Tab key does not reach {locator}")


def test_the_preview_shows_what_was_left_out_as_text(opened, tmp_path):
    page, post = opened, tmp_path / "Ann_post.txt"
    post.write_text("> <b>Will you</b> come?\n\nYes, I will come to the harbour on Friday.")
    drop(page, "known", post)
    expect(page.locator("#known summary")).to_contain_text("by Ann (guessed from file names)")
    page.get_by_role("button", name=post.name).click()
    page.get_by_text("Left out: 3 words, quoted").click()
    expect(page.locator(".left-out li")).to_have_text("quoted: <b>Will you</b> come?")


def test_from_dropped_files_to_the_saved_report(opened, demo, tmp_path):
    page, stray = opened, tmp_path / "<img src=x>.txt"
    stray.write_text((demo / "known" / "Quill" / "train.txt").read_text() + " Well, that was that!")
    drop(page, "known", demo / "known")
    expect(page.locator("#known summary")).to_contain_text("15 texts by Ashcombe, Brandt and Quill")
    drop(page, "known", stray)
    expect(page.locator("#known summary")).to_contain_text("1 without an author")
    drop(page, "questioned", *(demo / "questioned" / f"text-{number}.txt" for number in (1, 3)))
    expect(page.locator("#questioned tbody tr")).to_have_count(2)
    page.get_by_role("button", name="Find out").click()
    expect(page.locator("[data-place=question] .error")).to_contain_text(stray.name)

    page.get_by_label(f"Author of {stray.name}").fill("quill")
    page.get_by_role("button", name="Find out").click()
    verdicts = page.frame_locator("iframe").locator("table.summary tbody tr")
    expect(verdicts).to_contain_text(["Ashcombe", "Brandt"])
    with page.expect_download() as download:
        page.get_by_role("link", name="Save the report").click()
    assert "Authorship report" in download.value.path().read_text()

    page.frame_locator("iframe").get_by_role("link", name="Limits", exact=True).click()
    expect(page.frame_locator("iframe").locator("#limits")).to_be_in_viewport()

    page.reload()
    expect(page.locator("#known summary")).to_contain_text("16 texts by Ashcombe, Brandt and Quill")
    page.set_viewport_size({"width": 360, "height": 700})
    expect(verdicts).to_have_count(2)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_by_keyboard_alone(opened, demo):
    page, keys = opened, opened.keyboard
    for label, chosen in [
        ("Choose a folder: known", "known/Brandt"),
        ("Choose files: questioned", "questioned/text-3.txt"),
    ]:
        with page.expect_file_chooser() as chooser:
            tab_to(page, page.get_by_label(label))
            keys.press("Enter")
        chooser.value.set_files(demo / chosen)
    expect(page.locator("#questioned tbody tr")).to_have_count(1)
    tab_to(page, page.get_by_label("Tick all known"))
    keys.press("Space")
    tab_to(page, page.get_by_label("Author of the ticked"))
    keys.type("Berta\n")
    expect(page.locator("#known summary")).to_contain_text("5 texts by Berta")
    expect(page.get_by_label("Tick all known")).to_be_focused()

    tab_to(page, page.get_by_role("button", name="text-3.txt"))
    keys.press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text((demo / "questioned/text-3.txt").read_text()[:30])
    expect(page.locator(".left-out")).to_be_hidden()
    keys.press("Escape")

    tab_to(page, page.get_by_role("radio", checked=True))
    keys.press("ArrowDown")
    tab_to(page, page.get_by_label("Quick look"))
    keys.press("Space")
    tab_to(page, page.get_by_role("button", name="Find out"))
    keys.press("Enter")
    expect(page.frame_locator("iframe").locator("h1")).to_have_text("Did Berta write it?")
    expect(page.get_by_role("heading", name="The answer")).to_be_focused()
