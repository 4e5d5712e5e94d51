import pytest

from judgeaudit.text.language import seems_english


@pytest.mark.parametrize(
    "texts",
    [
        [],
        ["Where does Ada live?", "who wrote it"],
        ["2 + 2 =", r"\frac{3}{5} \cdot \sin \theta", "πr²", "Solve 3x - 4 = 11"],
        ["def add(a, b):\n    return a + b", "SELECT name FROM users ORDER BY name;", "`git log --oneline`"],
        ["Mitochondria produce:", "Largest planet?", "Capital of Peru?", "Water is a"],
        ["Who wrote Faust?", "What does this mean: wo ist der Bahnhof?", "Wo ist der Bahnhof?"],
    ],
)
def test_english_maths_code_and_fragments_are_not_foreign(texts):
    assert seems_english(texts)


@pytest.mark.parametrize(
    "texts",
    [
        ["Was ist die Hauptstadt von Österreich?", "Wo wohnt Anna?"],
        ["¿Dónde vive Ana?", "¿Cuál es la capital de Perú?"],
        ["Quelle est la capitale du Pérou ?"],
        ["Siapa presiden pertama Indonesia?"],
        ["安娜住在哪里？", "Где живёт Анна?", "2 + 2"],
    ],
)
def test_other_languages_are_noticed(texts):
    assert not seems_english(texts)
