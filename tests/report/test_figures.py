import pytest

from whowrote.report.figures import figure, save_figure


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("name", "notes"), [("a.svg", 0), ("a.png", 1)])
def test_missing_letters_give_one_note_and_only_where_they_are_lost(name, notes, tmp_path, monkeypatch, caplog):
    monkeypatch.chdir(tmp_path)
    for variable in "HOME", "USERPROFILE":
        monkeypatch.setenv(variable, str(tmp_path / "home"))
    with figure(2, 2) as drawn:
        drawn.suptitle("张三")
        drawn.draw_without_rendering()
        save_figure(drawn, f"~/{name}")
    assert caplog.text.count("lacks some letters") == notes
    assert (tmp_path / "home" / name).exists()
