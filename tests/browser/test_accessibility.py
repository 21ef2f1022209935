"""axe-core finds nothing serious on any page, tab, dialog or mode, in either theme."""

import os
from pathlib import Path

import pytest

SWITCH_THEME = "document.querySelector('#theme').click()"
AUDIT = """async (options) => {
    const { violations } = await axe.run({ ...options, resultTypes: ['violations'] });
    return violations
        .filter(({ impact }) => ['serious', 'critical'].includes(impact))
        .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html.slice(0, 160)}`));
}"""
# Nothing but colour differs between the themes.
OF_COLOUR = {"runOnly": ["color-contrast", "link-in-text-block"]}
GO = """(changes) => {
    const button = document.body.appendChild(document.createElement('button'));
    button.dataset.go = JSON.stringify(changes);
    button.click();
    button.remove();
}"""


class Auditor:
    def __init__(self, app):
        self.app, self.page, self.findings = app, app.page, {}

    def go(self, **changes):
        """Change the address as the page's own buttons do, which saves loading it again."""
        self.page.evaluate(GO, changes)
        self.app.settle()
        return self

    def check(self, name):
        for options in ({}, OF_COLOUR):
            theme = self.page.evaluate("document.documentElement.dataset.theme")
            if found := self.page.evaluate(AUDIT, options):
                self.findings[name, theme] = found
            if not options:
                self.page.evaluate(SWITCH_THEME)
                self.page.wait_for_function(THEMED)


THEMED = """() => {
    const { theme, mantineColorScheme } = document.documentElement.dataset;
    return theme === mantineColorScheme;
}"""


@pytest.fixture
def audit(app):
    path = os.environ.get("AXE_CORE")
    if not path:
        missing = pytest.fail if os.environ.get("CI") else pytest.skip
        missing("name axe-core's axe.min.js in AXE_CORE")
    app.page.add_init_script(path=Path(path))
    auditor = Auditor(app)
    yield auditor
    app.page.evaluate("localStorage.clear()")
    assert auditor.findings == {}
