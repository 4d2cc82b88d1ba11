"""What docs/architecture.md promises of the source as a whole."""

import ast
from collections import defaultdict
from functools import cache
from pathlib import Path

from kiosk.rules.games import GAMES

ROOT = Path(__file__).parents[1]


@cache
def nodes():
    """Every node of every module, with the module's path."""
    paths = [path for package in ("kiosk", "vision", "hardware") for path in (ROOT / package).rglob("*.py")]
    return [
        (path.relative_to(ROOT), node) for path in paths for node in ast.walk(ast.parse(path.read_bytes()))
    ]


def chosen_by(node):
    """The expressions by which this node chooses between things."""
    match node:
        case ast.Compare() | ast.MatchValue():
            return ast.walk(node)
        case ast.Dict():
            return node.keys
        case ast.Subscript() if ast.unparse(node.value) != "Literal":
            return [node.slice]
    return []


def test_only_the_games_own_modules_ask_which_game_is_on():
    asking = [
        f"{path}:{part.lineno}"
        for path, node in nodes()
        if "games" not in path.parts
        for part in chosen_by(node)
        if isinstance(part, ast.Constant) and part.value in GAMES
    ]
    assert asking == []


def test_no_two_classes_have_one_name():
    places = defaultdict(list)
    for path, node in nodes():
        if isinstance(node, ast.ClassDef):
            places[node.name].append(str(path))
    assert {name: paths for name, paths in places.items() if len(paths) > 1} == {}
