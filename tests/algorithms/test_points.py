import pytest

from algorithms import GraphError
from algorithms.reading.points import points_from_bytes

PLACES = [[0.5, 0.25], [0.5, 1.5], [5.5, 0.25], [5.5, 1.75]]


def read(text, **options):
    return points_from_bytes(text.encode(), "points.csv", k=1, **options)


def table(head, row):
    rows = (row.format(x=x, y=y, n=n, g=n // 2) for n, (x, y) in enumerate(PLACES))
    return "\n".join([head, *rows]).strip()


@pytest.mark.parametrize(
    "text",
    [
        table("x,y", "{x},{y}"),
        table("", "{x} {y}"),
        table("Y;X", "{y};{x}").replace(".", ","),
        table("id\tLatitude\tLongitude\tpeople", "{n}\t{y}\t{x}\t{n}00"),
        table(",0,1", "{n},{x},{y}"),
        table("0,1", "{x},{y}"),
        table("", "{x},{y},{g}"),
        table("Survey of 2020\n\nlength,width,cluster", "{x},{y},{g}"),
        table("sample id,length,width", "7{g}{n},{x},{y}"),
    ],
)
def test_the_same_points_saved_in_other_ways_give_the_same_graph(text):
    graph = read(text)
    assert graph.positions.tolist() == PLACES
    assert graph.edges.tolist() == [[0, 1], [2, 3]]


def test_other_columns_become_names_and_attributes():
    graph = read(table("kind,town,x,y", "k{g},t{n},{x},{y}"))
    assert graph.nodes == ["t0", "t1", "t2", "t3"]
    assert graph.attributes == {"kind": ["k0", "k0", "k1", "k1"]}


def test_the_coordinates_can_be_chosen():
    assert read(table("x,y", "{x},{y}"), columns=["y"]).edges.tolist() == [[0, 2], [1, 3]]
    with pytest.raises(GraphError, match="no column “z”"):
        read(table("x,y", "{x},{y}"), columns=["z"])


def test_a_gap_is_named_and_can_be_skipped():
    text = table("x,y", "{x},{y}").replace("1.5", "NA")
    with pytest.raises(GraphError, match="Point 2 has “NA” under “y”") as refusal:
        read(text)
    (way,) = refusal.value.ways.values()
    assert read(text, **way).nodes == ["1", "3", "4"]


def test_a_table_with_no_numbers_is_refused():
    with pytest.raises(GraphError, match="no column of numbers"):
        read("a,b\nc,d\n")
