from playwright.sync_api import expect


def shown(app):
    return sum(app.drawn()["shown"])


def test_a_visit_lights_the_node_and_tables_its_options(app):
    app.open(graph="textbook", method="louvain", order="input", step=1)
    expect(app.explanation).to_contain_text("joins C")
    assert app.drawn()["halo"][:7] == [1, 0, 0, 0, 0, 0, 0]
    assert app.table.locator("thead th").all_inner_texts()[1:] == [
        "ΔQ remove",
        "ΔQ insert",
        "Total",
    ]
    expect(app.table.locator(".chosen")).to_contain_text("7/81")
    app.seek(3)
    expect(app.explanation).to_contain_text("stays with {A, B}")
    expect(app.table.locator(".chosen")).to_contain_text("stay")


def test_members_collapse_into_super_nodes_and_a_switch_shows_the_original(app):
    app.open(method="louvain")
    app.page.get_by_label("Step by").select_option(label="by level")
    app.press("Step forward")
    expect(app.explanation).to_contain_text("Each community becomes one super-node")
    drawn, step = app.drawn(), app.timeline.input_value()
    super_nodes = [node for node, seen in enumerate(drawn["shown"]) if seen]
    assert 2 < len(super_nodes) < 12
    assert {drawn["x"][node] for node in range(34)} == {drawn["x"][node] for node in super_nodes}
    assert min(drawn["radius"][node] for node in super_nodes) > drawn["radius"][0]

    app.page.get_by_role("switch", name="Original graph").click()
    app.settle()
    assert shown(app) == 34
    assert app.timeline.input_value() == step
    assert set(app.drawn()["colours"][:34]) == {drawn["colours"][node] for node in super_nodes}


def test_stepping_by_move_and_by_sweep(app):
    app.open(method="louvain")
    for grain, heading in (("move", "Move"), ("sweep", "Sweep done")):
        app.press("First step").page.get_by_label("Step by").select_option(label=f"by {grain}")
        for _ in range(3):
            expect(app.press("Step forward").page.locator(".kind")).to_have_text(heading)
