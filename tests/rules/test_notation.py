import pytest

from kiosk.rules import HouseRules, Refused, parse_move
from kiosk.rules.house import RULES
from kiosk.rules.moves import Bet, Join, Keep, Next, Roll, Stand


@pytest.mark.parametrize(
    ("line", "move"),
    [
        ("  ROLL x,v , 2\t3 B4 # good", Roll(("X", "V", "2", "3"), "4")),
        ("roll Star 3", Roll(("3",), "star")),
        ("roll bstar", Roll((), "star")),
        ("Keep x", Keep("X")),
        ("stand#now", Stand()),
        ("join O'Brien", Join("O'Brien")),
        ("join 'Mary O'Brien'", Join("Mary O'Brien")),
        ("join “Mary Ann”", Join("Mary Ann")),
        ('join "No. #1, Jo" # late', Join("No. #1, Jo")),
        ('bet "Mary Ann" Bo Cy 30 1 2', Bet("Mary Ann", "Bo", "Cy", 30, 1, 2)),
        ("NEXT Airships Target=300", Next("airships", (("target", "300"),))),
        ("", None),
        ("#" + "long" * 1000, None),
    ],
)
def test_moves_as_people_type_them(line, move):
    assert parse_move(line) == move


@pytest.mark.parametrize(
    ("line", "because"),
    [
        ("stnad", "did you mean stand"),
        ("roll", "roll FACE"),
        ("roll 7", "face '7'"),
        ("roll b", "face 'b'"),
        ("keep 1 2", "keep"),
        ("stand up", "nothing after"),
        ("join Mary Ann", "quotes"),
        ('join "Mary Ann', "not closed"),
        ("bet Ann Bo", "BACKER"),
        ("next poker", "unknown game"),
        ("roll " + "1 " * 1000, "longer than"),
    ],
)
def test_a_bad_line_says_what_is_wrong(line, because):
    with pytest.raises(Refused, match=because):
        parse_move(line)


def test_every_house_rule_is_described_and_its_choices_are_allowed():
    for name, rule in RULES.items():
        assert HouseRules().text(name) in rule.choices
        assert [HouseRules(**{name: choice}).text(name) for choice in rule.choices] == list(rule.choices)


def test_house_rules_are_values_that_cannot_be_changed_or_misspelt():
    assert {HouseRules(ante=2), HouseRules().changed({"ante": "2"})} == {HouseRules(ante=2)} != {HouseRules()}
    with pytest.raises(AttributeError):
        HouseRules().ante = 2
    with pytest.raises(Refused, match="did you mean ante"):
        HouseRules(anty=2)


def test_house_rules_as_people_type_them():
    assert HouseRules.parse(["Ante = 2", "side-bets=OFF"]) == HouseRules(ante=2, side_bets=False)


@pytest.mark.parametrize(
    ("setting", "because"),
    [
        ("anty=2", "did you mean ante"),
        ("ante", "NAME=VALUE"),
        ("ante=-1", "whole number"),
        ("ante=true", "whole number"),
        ("buys_per_trip=100", "0 to 99"),
        ("target=0", "from 1"),
        ("roll_cap=frist", "did you mean first"),
        ("stakes=maybe", "on or off"),
    ],
)
def test_a_bad_house_rule_is_named(setting, because):
    with pytest.raises(Refused, match=because):
        HouseRules.parse([setting])
