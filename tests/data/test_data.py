import io
import pickle

import numpy as np
import pytest

from symbounds.core.errors import InputError
from symbounds.data import read_data

POINTS = [[1.5, -2.0], [0.25, 1000.0], [3.0, 4.0]]


@pytest.fixture
def read(tmp_path):
    def read(content, name="data.csv", **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_data(path, **options)

    return read


def saved(save, *arrays, **named):
    buffer = io.BytesIO()
    save(buffer, *arrays, **named)
    return buffer.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        "1.5,-2\n.25,1e3\n3,4",
        "x,y\r\n1.5, -2\r\n0.25, 1000\r\n3, 4\r\n\r\n",
        "\ufeff1.5\t-2\r0.25\t1000\r3\t4\r",
        "Messung;;\n\nGröße;y;\n1,5;−2;\n;;\n0,25;1.000;\n3;4;\n",
        "Größe;y\n1,5;-2\n0,25;1 000\n3;4\n".encode("cp1252"),
        "x\ty\n1,5\t-2\n0,25\t1000\n3\t4\n".encode("utf-16"),
        '"1,5","-2"\n"0,25","1000"\n"3","4"\n',
        'x,y\n1.5,-2\n0.25,"1,000"\n3,4\n',
        "sep=;\n1.5;-2\n0.25;1000\n3;4\n",
        "# x y\n  1.5   -2\n 0.25 1000\n    3    4\n",
        "```\n１．５,-2\n0.25,1000\n3,4\n```\n",
        "1,5 -2\n0,25 1000\n3 4\n",
        "1,5 -2,0\n0,25 1000,0\n3,0 4,0\n",
        "Run 7, taken in May\nx,y\n1.5,-2\n0.25,1000\n3,4\n",
        ",0,1\n0,1.5,-2\n1,0.25,1000\n2,3,4\n",
        "+1 1:1.5 2:-2\n-1 2:1e3 1:0.25 # two\n+1 qid:3 1:3 2:4\n",
        saved(np.save, POINTS),
        saved(np.save, np.asfortranarray(POINTS, dtype=">f4")),
        saved(np.savez_compressed, X=POINTS, y=[1, 0, 1]),
    ],
)
def test_every_way_of_saving_gives_the_same_points(read, content):
    assert read(content).points.tolist() == POINTS


def test_a_space_or_comma_within_a_cell_is_no_delimiter(read):
    assert read("x value\n1.5\n2.5\n").points.tolist() == [[1.5], [2.5]]
    assert read("1 000,5;2 000,5\n3 000,5;4 000,5\n").points.shape == (2, 2)


def test_whatever_is_skipped_is_told(read):
    data = read("My data\n# by hand\n,x,y\n0,1,2\n\n1,3,4\n")
    assert data.columns == ("x", "y")
    assert data.notes == (
        'line 1 is a title, and was skipped: "My data"',
        "line 3 is the header",
        "skipped 1 comment, from line 2",
        "skipped 1 blank line among the rows",
        "column 1 has no name and only numbers the rows, so it was skipped",
    )


@pytest.mark.parametrize(
    ("content", "options", "labels"),
    [
        ("1,2,red fox\n3,4,hen\n", {"labelled": True}, ["red fox", "hen"]),
        ("a;kind;b\n1;M;2\n3;B;4\n", {"labelled": True}, ["M", "B"]),
        ("Label,a,b\n-1,1,2\n+1,3,4\n", {"labelled": True}, [-1, 1]),
        ("1,2,0\n3,4,1\n", {"labelled": True}, [0, 1]),
        ("x,y,kind\n1,2,caf\u00e9\n3,4,cafe\u0301\n", {"labelled": True}, ["caf\u00e9"] * 2),
        ("a,k,b\n1,7,2\n3,8,4\n", {"label": "k"}, [7, 8]),
        ("7,1,2\n8,3,4\n", {"label": 1}, [7, 8]),
        ("7 1:1 2:2\n8 1:3 2:4\n", {}, [7, 8]),
        (saved(np.save, [[1, 2, 7], [3, 4, 8]]), {"labelled": True}, [7, 8]),
        (saved(np.savez, X=[[1, 2], [3, 4]], y=["a", "b"]), {"labelled": True}, ["a", "b"]),
    ],
)
def test_labels_are_set_aside(read, content, options, labels):
    data = read(content, **options)
    assert (data.points.tolist(), data.labels.tolist()) == ([[1, 2], [3, 4]], labels)


def test_a_named_target_is_not_passed_over_for_a_column_of_text(read):
    with pytest.raises(InputError, match="--ignore 2"):
        read("age,sex,target\n30,f,0\n40,m,1\n", labelled=True)


def test_columns_can_be_left_out(read):
    data = read("id,x,kind,remark\np1,1,a,fine\np2,2,b,\n", labelled=True, ignore=["id", 4])
    assert (data.points.tolist(), data.labels.tolist()) == ([[1], [2]], ["a", "b"])
    assert "--ignore 1" in read("".join(f"{k},0.5\n" for k in range(10))).notes[0]


def test_options_settle_what_is_ambiguous(read):
    assert read("x\n1,5\n2,25\n", decimal=",").points.tolist() == [[1.5], [2.25]]
    assert read("1,234;2\n", decimal=".").points.tolist() == [[1234, 2]]
    assert read("2019,2020\n1,2\n", header=True).points.tolist() == [[1, 2]]


def test_a_test_set_is_aligned_with_its_training_set(read):
    assert read("b,a\n2,1\n", like=read("a,b\n0,0\n")).points.tolist() == [[1, 2]]
    assert read("1 1:5\n", like=read("1 0:1 2:1\n")).points.tolist() == [[0, 5, 0]]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("x,y\n1,2\n3,NaN\n", r'line 3, column 2 \(y\) is "NaN"'),
        ("nan,nan\n1,2\n", 'line 1, column 1 is "nan"'),
        ("1,2\n#N/A,3\n", 'line 2, column 1 is "#N/A"'),
        ("1,2\n3,1e999\n", "line 2, column 2 .* not a finite number"),
        ("a,b\n1,\n2,3\n", r"line 2 has 1 value, .* column 2 \(b\) is missing"),
        ("1,2,3\n4,,6\n", "line 2, column 2 is empty"),
        ("1,2,3\n4,5\n7,8,9\n", "line 2 has 2 values, but other rows have 3"),
        ("1\n4,5,6\n7,8,9\n", "line 1 has 1 value"),
        ("x,y\n1,2,3\n4,5,6\n", "line 2 has 3 values, but the header has 2"),
        ("x,y,\n1,2,3\n2,5,6\n", "line 2 has 3 values, but the header has 2"),
        ("1,2\nx,y\n3,4\n", 'line 2, column 1 is the text "x"'),
        ("1.0,2.o\n3,4\n5,6\n", 'line 1, column 2 is the text "2.o"'),
        ("x,kind\n1,cat\n2,dog\n", r"line 2, column 2 \(kind\) is the text .* --label 2"),
        ("1,5;2\n2.5;3\n", 'line 2, column 1 is "2.5", but the decimal mark'),
        ("1,234;2\n", "decimals or thousands"),
        ("x\n1,5\n2,25\n", "one number or two"),
        ("1,2\n1_000,3\n", "line 2, column 1 is the text"),
        ("x,y\n", "no rows of numbers"),
        (" \n", "empty"),
        ("1 1:2 1:3\n", "line 1: index 1 is given twice"),
        ("1 1:2\n1 1:nan\n", 'line 2: index 1 is "nan"'),
        ("1 1:2\n1 1:3 four\n", 'line 2: "four"'),
        ("1 999999999999:1\n", "more than 250,000,000 numbers"),
        (saved(np.save, [[1, np.inf]]), "row 1, column 2 is inf"),
        (saved(np.save, np.array([{}], dtype=object)), "pickle"),
        (saved(np.savez, X=np.array([{}], dtype=object)), "pickle"),
        (saved(np.save, POINTS)[:-5], "damaged"),
        (saved(np.savez, POINTS)[:-30], "damaged"),
        (saved(np.savez, a=POINTS, b=POINTS), "a, b; choose one"),
        (pickle.dumps(POINTS), "pickle"),
        (bytes(range(256)), "binary file"),
    ],
)
def test_faults_are_placed(read, content, message):
    with pytest.raises(InputError, match=f"data.csv: .*{message}"):
        read(content)


def test_a_missing_file_or_label_is_refused(read, tmp_path):
    with pytest.raises(InputError, match="cannot be read"):
        read_data(tmp_path / "absent.csv")
    with pytest.raises(InputError, match="did you mean kind"):
        read("x,kind\n1,a\n", label="kinds")
    with pytest.raises(InputError, match="line 2, column 1: the label is missing"):
        read("a,1\n,2\n", label=1)


@pytest.mark.parametrize(
    "content",
    [
        '"x" "y"\n"1" 1.5 -2\n"2" 0.25 1000\n"3" 3 4\n',
        '"x" "y"\n"17" 1.5 -2\n"4" 0.25 1000\n"4.1" 3 4\n',
        '"x"\t"y"\n"Fiat 128"\t1.5\t-2\n"Volvo"\t0.25\t1000\n"Lotus"\t3\t4\n',
        '"x";"y"\n"1";1,5;-2\n"2";0,25;1000\n"3";3;4\n',
        '"2019" "2020"\n"a" 1.5 -2\n"b" 0.25 1000\n"c" 3 4\n',
        "x,y\n1,1.5,-2\n2,0.25,1000\n3,3,4\n",
        '"1" 1.5 -2\n"2" 0.25 1000\n"3" 3 4\n',
        '"","x","y"\n"ash",1.5,-2\n"elm",0.25,1000\n"oak",3,4\n',
        "      x     y\n0  1.50    -2\n1  0.25  1000\n2  3.00     4\n",
        ",x,y\n2024-01-01,1.5,-2\n2024-01-02,0.25,1000\n2024-01-03,3,4\n",
    ],
)
def test_row_names_of_r_and_pandas_are_no_feature(read, content):
    data = read(content)
    assert data.points.tolist() == POINTS
    assert "column 1 has no name" in data.notes[-1]


def test_row_names_are_no_labels_unless_asked_for(read):
    content = '"x" "kind"\n"a" 1 "hen"\n"b" 2 "fox"\n'
    data = read(content, labelled=True)
    assert (data.columns, data.labels.tolist()) == (("x",), ["hen", "fox"])
    assert read(content, label=1, ignore=["kind"]).labels.tolist() == ["a", "b"]


def test_a_first_column_that_may_be_a_feature_is_kept(read):
    assert read('"1","5"\n"2","7"\n"3","9"\n').points.shape == (3, 2)
    data = read("x y\n17 1 2\n4 3 4\n9 5 6\n")
    assert data.points.shape == (3, 3)
    assert "--ignore 1" in data.notes[-1]


def test_one_column_with_decimal_commas_is_not_split_in_silence(read):
    assert '"1,5" may be one number or two' in read("1,5\n2,25\n").notes[0]
    assert read("1,5\n2,25\n", decimal=",").points.tolist() == [[1.5], [2.25]]
    assert read("1,5\n2,25\n", delimiter=",").notes == read("1,5\n2,-25\n").notes == ()
    with pytest.raises(InputError, match="one number or two"):
        read("1,5\n2,05\n")


def test_a_sparse_test_file_may_use_other_indices(read):
    data = read("1 1:5 7:1\n-1 0:3 2:6 120000000:1\n", like=read("1 1:1 2:1\n"))
    assert data.points.tolist() == [[5, 0], [0, 6]]
    assert "left out index 0 and 2 more" in data.notes[-1]
    with pytest.raises(InputError, match="line 1: the other file has no index 7"):
        read("1 1:5 7:1\n", like=read("1,2\n3,4\n"))


def test_a_huge_index_is_refused_before_memory_is_taken(read):
    with pytest.raises(InputError, match="index 120,000,000 is above the limit"):
        read("1 1:1\n-1 120000000:1\n")


def test_lack_of_memory_is_an_error_of_ours(read, monkeypatch):
    def zeros(shape):
        raise MemoryError

    monkeypatch.setattr(np, "zeros", zeros)
    with pytest.raises(InputError, match="do not fit into memory"):
        read("1 1:1\n")
