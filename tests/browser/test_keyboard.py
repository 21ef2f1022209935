"""The app by keyboard alone."""

from playwright.sync_api import expect

NOTE_PICKS = """() => {
    window.picks = [];
    document.querySelector('#player').addEventListener('pick', (event) => {
        picks.push(event.detail.target);
        event.preventDefault();
    });
}"""


def type_keys(app, *keys):
    for key in keys:
        app.page.keyboard.press(key)
    return app.settle()


def test_a_cursor_chooses_nodes_and_edges(app):
    page = app.open(graph="karate", method="girvan-newman", step=1).page
    page.evaluate(NOTE_PICKS)
    spoken, ring = page.locator(".key-spoken"), page.locator(".key-ring")

    page.locator(".stage").click(position={"x": 8, "y": 200})
    type_keys(app, "ArrowRight", "ArrowRight")
    expect(app.timeline).to_have_value("3")
    expect(ring).to_be_hidden()

    type_keys(app, "Tab", "Shift+Tab")
    expect(page.locator(".key-hint")).to_be_visible()
    expect(spoken).to_contain_text("Node 1, degree 16")
    type_keys(app, "Enter", "n", "Enter", "ArrowRight", "Enter")
    first, second, third = (pick["node"] for pick in page.evaluate("picks.slice(1)"))
    assert (first, second) == (0, 1)
    assert app.point_of(third)[0] > app.point_of(second)[0]
    box = ring.bounding_box()
    assert abs(box["x"] + box["width"] / 2 - app.point_of(third)[0]) < 1
    expect(app.timeline).to_have_value("3")

    type_keys(app, *["Shift+N"] * third, *["e", "Enter"] * 17)
    edges = [pick["edge"] for pick in page.evaluate("picks.slice(4)")]
    assert len(set(edges)) == 16
    assert edges[16] == edges[0]
    expect(spoken).to_contain_text("Edge 1 – ")

    type_keys(app, "PageDown", "Escape", "ArrowRight")
    expect(app.timeline).to_have_value("5")
    expect(ring).to_be_hidden()
