"""Clique percolation and Markov clustering on screen."""

from playwright.sync_api import expect


def test_the_clique_rolls_by_moving_one_corner(app):
    def corners():
        drawn = app.drawn()
        places = list(zip(drawn["x"], drawn["y"], strict=True))
        assert min(drawn["radius"][7:]) > 0
        return ["ABCDEFG"[places.index(place)] for place in places[7:]]

    app.open(graph="textbook", method="clique-percolation", step=4)
    before = corners()
    app.press("Step forward")
    expect(app.explanation).to_contain_text("shares D and F")
    moved = [{old, new} for old, new in zip(before, corners(), strict=True) if old != new]
    assert moved == [{"E", "G"}]


def test_a_click_follows_a_nodes_flow_and_the_slider_sets_the_inflation(app):
    app.open(graph="textbook", method="markov", step=2)
    app.page.mouse.click(*app.point_of(0))
    expect(app.explanation).to_contain_text("From A, 0.306 reaches B")
    app.settle().press("Last step")
    expect(app.table.locator("tbody tr")).to_have_count(2)
    app.page.locator(".stage").get_by_role("slider", name="Inflation r").fill("0")
    expect(app.table.locator("tbody tr")).to_have_count(1)
    assert app.address["inflation"] == "1.2"
