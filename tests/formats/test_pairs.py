import pytest

from judgeaudit import InputError
from judgeaudit.formats.pairs import read_pairs

TEXTS = {"question": "Why?", "answer_a": "x", "answer_b": "y"}


def test_arena_rows_with_or_without_conversations():
    def talk(*texts):
        return [{"role": ("user", "assistant")[at % 2], "content": text} for at, text in enumerate(texts)]

    names = {"model_a": "m", "model_b": "n"}
    bare = read_pairs([names | {"winner": one} for one in ("model_b", "tie (bothbad)", "M")]).pairs
    assert [pair.value for pair in bare] == [0, 0.5, 1]
    assert len({pair.question.id for pair in bare}) == 3
    both = names | {"conversation_a": talk("Q", "x", "More?", "x2"), "conversation_b": talk("Q", "y", "More?", "y2")}
    first, second = read_pairs([both | {"winner": "model_a", "turn": turn} for turn in (1, 2)]).pairs
    assert (first.question.text, first.answer_a, first.answer_b) == ("Q", "x", "y")
    assert second.answer_b.endswith("y2") and second.question.id == first.question.id
    [hot] = read_pairs([names | {"winner_model_a": 0, "winner_model_b": 1, "winner_tie": 0}]).pairs
    assert hot.verdict == "b"


def test_a_typed_table_through_a_mapping(tmp_path):
    path = tmp_path / "votes.csv"
    path.write_text("Prompt;Left;Right;First;Second\nWhy?;x;y; A ;TIE\n;;;;\nHow?;x;y;error;b\n")
    file = read_pairs(path, {"answer_a": "Left", "answer_b": "Right", "verdict": "First", "swapped": "Second"})
    assert [(pair.verdict, pair.swapped, pair.value) for pair in file.pairs] == [("a", "tie", 0.75), (None, "b", 0)]
    assert "'error'" in file.warnings[0]


def test_no_preference_is_passed_on_to_a_judge():
    [pair] = read_pairs([TEXTS | {"winner": "a", "swapped": "b", "human": "a", "context": "c"}]).pairs
    assert pair.columns == {"context": "c"}


@pytest.mark.parametrize(
    ("row", "message"),
    [
        (TEXTS | {"verdict": 0}, "Write a, b or tie"),
        (TEXTS | {"system_a": "m"}, "no system_b"),
        (TEXTS | {"system_a": "m", "system_b": ""}, "both of its systems"),
        ({"question": "Why?", "left": "x", "right": "y"}, "--map answer_a="),
    ],
)
def test_what_is_ambiguous_or_lacking_is_refused(row, message):
    with pytest.raises(InputError, match=message):
        read_pairs([row])
