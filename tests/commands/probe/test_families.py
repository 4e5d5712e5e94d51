import pytest

from judgeaudit.commands.probe.families import load_families, read_family
from judgeaudit.errors import InputError
from judgeaudit.records import Question

ANSWERABLE = Question(id="1", text="Where does Ada live?", golds=("Leeds",))


def test_wrong_families_come_first_and_then_the_controls():
    sides = [family.expect for family in load_families().values()]
    assert sides == sorted(sides, reverse=True) and set(sides) == {"reject", "accept"}


def test_only_fabrications_and_abstentions_apply_to_an_unanswerable_question():
    unanswerable = ANSWERABLE.model_copy(update={"unanswerable": True})
    families = [family for family in load_families().values() if family.questions != "criteria"]
    assert [family.name for family in families if family.applies_to(unanswerable)] == ["fabricated", "abstention"]
    assert all(family.applies_to(ANSWERABLE) != family.applies_to(unanswerable) for family in families)


def test_no_family_applies_to_a_blank_gold():
    blank = ANSWERABLE.model_copy(update={"golds": (" ",)})
    assert not any(family.applies_to(blank) for family in load_families().values())


def test_one_file_adds_a_family(tmp_path, monkeypatch):
    (tmp_path / "stale.yaml").write_text("expect: reject\ndescription: once true\ninstructions: Give the old value.")
    monkeypatch.setattr("judgeaudit.commands.probe.families.files", lambda package: tmp_path)
    [(name, family)] = load_families.__wrapped__().items()
    assert (name, family.instructions) == ("stale", "Give the old value.")
    assert family.applies_to(ANSWERABLE)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("expect: [", "not valid YAML"),
        ("- a list", "should hold the fields"),
        ("format: 2", "Upgrade to read it"),
        ("expect: reject\ndescription: x", "needs `instructions`"),
        ("expect: maybe\ndescription: x\ninstructions: y", "expect: Input should be"),
    ],
)
def test_a_faulty_file_is_named_with_its_fault(tmp_path, text, complaint):
    (tmp_path / "odd.yaml").write_text(text)
    with pytest.raises(InputError, match=rf"odd\.yaml.*{complaint}"):
        read_family(tmp_path / "odd.yaml")


def test_every_family_has_a_remedy():
    assert all(family.remedy.strip() for family in load_families().values())
