import re

import pytest
from PIL import ImageOps

from kiosk.cli.main import main
from kiosk.rules import HouseRules
from kiosk.rules.games import GAMES
from kiosk.rules.house import RULES
from kiosk.sheet.page import MARGIN, pixels
from kiosk.sheet.rules_card import card_sections, draw_card


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))


@pytest.mark.parametrize("game", GAMES)
def test_a_house_rule_changes_the_cards_of_its_own_games_alone(game):
    usual = HouseRules()
    for name, rule in RULES.items():
        other = usual.changed({name: next(c for c in rule.choices if c != usual.text(name))})
        changed = card_sections(game, other) != card_sections(game, usual)
        assert changed == (rule.game in (None, game)), name


def test_a_card_for_points_only_asks_for_no_chips():
    rows = card_sections("airships", HouseRules(stakes=False))[-1].rows
    assert not [row for row in rows if row.label.startswith(("Ante", "Side bets", "Price", "Largest"))]


def test_the_settings_and_the_flag_both_reach_the_page(tmp_path):
    def card(*flags):
        assert main(["rules-card", "--game", "ship", "--out", "card.png", *flags]) == 0
        return (tmp_path / "card.png").read_bytes()

    (tmp_path / "settings.toml").write_text("version = 1\n[rules]\nante = 2\n")
    assert card("--data", ".") == card("--rule", "ante=2") != card()


def test_each_game_gets_a_page(tmp_path):
    assert main(["rules-card"]) == 0
    assert int(re.search(rb"/Count (\d+)", (tmp_path / "rules-card.pdf").read_bytes())[1]) == len(GAMES)


@pytest.mark.parametrize("game", GAMES)
def test_the_wordiest_card_fits_the_shortest_paper(game):
    page = draw_card(game, HouseRules(dice="standard", finish_round=True, target=1_000_000), "letter")
    _, _, right, bottom = ImageOps.invert(page.convert("L")).getbbox()
    assert right <= page.width - pixels(MARGIN - 1)
    assert bottom <= page.height - pixels(MARGIN)


@pytest.mark.parametrize(
    "flags",
    ["--game darts", "--rule ante=x", "--config no.toml", "--data no", "--out a.png", "--out no/a.pdf"],
)
def test_bad_input_gets_one_line_and_writes_nothing(flags, tmp_path, capsys):
    assert main(["rules-card", *flags.split()]) == 2
    assert capsys.readouterr().err.count("\n") == 1
    assert not list(tmp_path.iterdir())
