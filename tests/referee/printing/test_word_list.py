import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.printing.word_list import list_text, read_word_list, written
from referee.rules import MalformedError

PAIRS = [("café", "coffee"), ("7 × 8", "56"), ("œuf", "egg")]
PLAIN = "café,coffee\n7 × 8,56\nœuf,egg\n"


@pytest.mark.parametrize(
    "data",
    [
        PLAIN.encode(),
        PLAIN.replace("\n", "\r\n").encode("utf-8-sig"),
        PLAIN.replace("\n", "\r").encode(),
        PLAIN.replace(",", ";").encode("cp1252"),
        PLAIN.replace(",", "\t").encode("utf-16"),
        PLAIN.replace(",", " = ").encode(),
        PLAIN.replace(",", "，").replace("é", "e\u0301").encode(),
        ("sep=;\n" + PLAIN.replace(",", ";")).encode(),
        ("Week 3,\n,\nFrench,English\n" + PLAIN + ",\n\n").encode(),
        ("Word,Meaning,Remarks\n" + PLAIN.replace("\n", ",easy\n")).encode(),
        "1,café,coffee\n2,7 × 8,56\n3,œuf,egg".encode(),
        ',"café", "coffee",\n,7 × 8, 56,\n, œuf ,egg,'.encode(),
    ],
)
def test_a_list_is_read_however_it_was_saved(data):
    assert read_word_list(list_text(data)).pairs == PAIRS


@pytest.mark.parametrize(
    ("text", "pairs"),
    [
        ("ship\nice cream", [("ship", "ship"), ("ice cream", "ice cream")]),
        ("ship,\nshop,", [("ship", "ship"), ("shop", "shop")]),
        ("7 - 3\n9 - 5", [("7 - 3", "7 - 3"), ("9 - 5", "9 - 5")]),
        ("1. chat - cat\n2. chien - dog", [("chat", "cat"), ("chien", "dog")]),
        ("0,5;1/2\n0,25;1/4", [("0,5", "1/2"), ("0,25", "1/4")]),
        ('"oui, merci", yes\n=1+1, <b>', [("oui, merci", "yes"), ("=1+1", "<b>")]),
        ("A, a\na, A", [("A", "a")]),
    ],
)
def test_what_people_type(text, pairs):
    assert read_word_list(text).pairs == pairs


def test_what_is_passed_over_is_told():
    assert read_word_list("French,English\nchat,cat\nchat,cat").notes == [
        "Line 1, “French, English”, was taken for a heading.",
        "Line 3 repeats an earlier pair, and was left out.",
    ]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"a,b\nc\nd,e", "line 2, “c”, has no partner"),
        (b"a,b,x\nc,,y\nd,e,z", "line 2, “c”, has no partner"),
        (b"a,b\nc,d,e\nf,g", "line 2, “c, d, e”, has 3 cards"),
        (b"a," + b"x" * 81, "line 1 is over 80"),
        (b"PK\x03\x04\x14\x00", "save it as CSV"),
        (b"\n", "not 0"),
        (b"".join(b"%d\n" % n for n in range(101)), "not 101"),
        (b"x" * 2**17, "over the limit"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_list_is_refused_with_its_cause(data, cause):
    with pytest.raises(MalformedError, match=cause):
        read_word_list(list_text(data))


CARDS = st.sampled_from(["a", "b,c", 'say "x"', "1;2", "=1+1", "word", "answer", "x|y", "李", "3"])


@given(st.lists(st.tuples(CARDS, CARDS), min_size=1, max_size=6, unique_by=frozenset))
def test_a_list_that_is_written_out_reads_back(pairs):
    assert read_word_list(written(pairs)).pairs == pairs
