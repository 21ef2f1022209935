"""The few lines of Python that give the result on screen."""

from dashboard.address import View

LONGEST_LINE = 72


def call_for(view: View) -> str:
    """The call that runs the view's method. Users' text enters only through `repr`."""
    arguments = ["graph"] + [
        f"{each.name}={view.settings[each.name]!r}"
        for each in view.method.parameters
        if each.name == "seed" or view.settings[each.name] != each.default
    ]
    call = f"algorithms.{view.method.name.replace('-', '_')}("
    listed = ", ".join(arguments)
    if len(f"result = {call}{listed}") >= LONGEST_LINE:
        listed = "\n" + "".join(f"    {each},\n" for each in arguments)
    return f"{call}{listed})"


def python_for(view: View, reading: str, known: str | None) -> str:
    """`reading` sets `graph`."""
    statements = reading.strip().split("\n")
    imports = [each for each in statements if each.startswith(("import ", "from "))]
    lines = [
        *dict.fromkeys(["import algorithms", *imports]),
        "",
        *(each for each in statements if each not in imports),
        f"result = {call_for(view)}",
        "print(result.modularity, result.communities)",
    ]
    if known:
        lines.append(f"print(algorithms.against_known(graph, result.labels, {known!r}))")
    return "\n".join(lines) + "\n"
