import pandas as pd
import pytest

from engine import WhichNewerError
from engine.corpus.labelled import read_corpus
from engine.tables.reading import TEXT_COLUMNS, read_table
from engine.tables.writing import to_csv

from ... import invented

ROWS = [["007", "Invented, with a comma; and more."], ["008", "NA"]]


def read(tmp_path, content):
    path = tmp_path / "table.csv"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_table(path, TEXT_COLUMNS)


@pytest.mark.parametrize(
    "content",
    [
        'id,text\n007,"Invented, with a comma; and more."\n008,NA\n',
        '\ufeffID;Text\r\n007;"Invented, with a comma; and more."\r\n008;NA',
        "id\t TEXT \n007\tInvented, with a comma; and more.\n\n008\tNA\n\t\n",
        'My papers,,\nText\n,,\nid,text,\n007, "Invented, with a comma; and more.",\n008,NA,\n',
    ],
)
def test_files_as_people_save_them(tmp_path, content):
    assert read(tmp_path, content).to_numpy().tolist() == ROWS


def test_a_single_column_keeps_its_commas(tmp_path):
    assert read(tmp_path, "text\nOne, two; three\n")["text"].tolist() == ["One, two; three"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        ("id,text\n", "no rows"),
        ("id,body\n1,a\n", "No column is named 'sentences'.*id, body"),
        ("id,text\n1,a\n2,b,c\n", "row 3 has more cells"),
        ('id,text\n1,"a\n2,b\n', "row 2 has a quotation mark"),
        (bytes(range(256)), "not text in UTF-8"),
    ],
)
def test_bad_files_name_the_cause(tmp_path, content, message):
    with pytest.raises(WhichNewerError, match=message):
        read(tmp_path, content)


def test_text_stays_text_in_a_spreadsheet():
    table = pd.DataFrame({"=a": ["=1+1", "@x", "-dash", "-1.5", "plain"]})
    assert to_csv(table).split() == ["'=a", "'=1+1", "'@x", "'-dash", "-1.5", "plain"]


def test_without_a_split_column_equal_texts_stay_together(tmp_path):
    papers = invented.papers().drop(columns=["split", "id"])
    pd.concat([papers, papers]).to_csv(tmp_path / "twice.csv", index=False)
    read = read_corpus(tmp_path / "twice.csv")
    assert read.groupby("opening")["split"].nunique().max() == 1
    assert (read["split"] == "train").mean() == pytest.approx(0.7, abs=0.08)


@pytest.mark.parametrize(
    ("column", "value", "message"),
    [
        ("abstract", " ", "No text in row 5"),
        ("date", "", "No date in row 5"),
        ("split", "spare", "Unknown split 'spare' in row 5"),
        ("id", "0000", "Ids must be unique"),
    ],
)
def test_a_bad_corpus_row_is_named(tmp_path, column, value, message):
    papers = invented.papers()
    papers.loc[3, column] = value
    papers.to_csv(tmp_path / "bad.csv", index=False)
    with pytest.raises(WhichNewerError, match=message):
        read_corpus(tmp_path / "bad.csv")


def test_an_unknown_text_column_gets_a_way_out(tmp_path):
    (path := tmp_path / "speeches.csv").write_text("Speech,Year\nAn invented speech.,1990\n")
    with pytest.raises(WhichNewerError, match=r"Speech, Year\. Name .* --text"):
        read_table(path, TEXT_COLUMNS)
