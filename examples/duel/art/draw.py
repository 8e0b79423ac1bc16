"""Draws the example's art: python3 art/draw.py assets"""
import sys
from pathlib import Path

import fighter
import stage

if __name__ == "__main__":
    (Path(sys.argv[1]) / "fighter.aseprite").write_bytes(fighter.draw())
    (Path(sys.argv[1]) / "stage.aseprite").write_bytes(stage.draw())
