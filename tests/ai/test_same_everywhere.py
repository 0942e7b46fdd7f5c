"""One seed gives one game, whatever the Python and the machine. game/arithmetic.py says what would spoil that."""

import ast
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from game.arithmetic import power, root

ROOT = Path(__file__).parents[2]
EXACT = {"ceil", "comb", "floor", "fmean", "fsum", "gcd", "inf", "isqrt", "lcm", "prod", "sqrt"}


def fingerprints(hash_seed):
    environment = os.environ | {"PYTHONHASHSEED": hash_seed}
    command = [sys.executable, "-m", "tests.support.fingerprints"]
    return json.loads(subprocess.run(command, cwd=ROOT, env=environment, check=True, stdout=subprocess.PIPE).stdout)


def test_no_game_rests_on_a_sum_of_floats_or_on_the_order_of_a_set():
    first = fingerprints("1")
    assert first["float_sums"] == []
    assert fingerprints("2")["games"] == first["games"]


def is_inexact(node):
    match node:
        case ast.BinOp(op=ast.Pow(), left=base):
            return not ast.unparse(base).lstrip("-").isdigit()
        case ast.BinOp(op=ast.MatMult()) | ast.AugAssign(op=ast.Pow() | ast.MatMult()) | ast.Name(id="pow" | "hash"):
            return True
        case ast.ImportFrom(module="math" | "statistics", names=names):
            return any(name.name not in EXACT for name in names)
        case ast.Import(names=names):
            return any(name.name in ("math", "statistics") for name in names)
    return False


def test_the_rules_and_the_bots_use_no_arithmetic_that_depends_on_the_machine():
    found = [
        f"{path.relative_to(ROOT)}:{node.lineno}"
        for path in (*ROOT.glob("ai/**/*.py"), *ROOT.glob("game/**/*.py"))
        for node in ast.walk(ast.parse(path.read_bytes()))
        if is_inexact(node)
    ]
    assert found == []


def test_powers_and_roots():
    assert [power(0.5, 3), power(0.0, 0), root(32.0, 5), root(0.0, 5)] == [0.125, 1.0, 2.0, 0.0]
    assert power(root(0.3, 5), 5) == pytest.approx(0.3)
