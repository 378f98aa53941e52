"""`cardref check`: settle one dispute."""

from pathlib import Path
from typing import Annotated

import typer

from referee.cli.options import Match, PackName, Weights, pack_settings
from referee.game.dispute import Opinion, opinion_on
from referee.record.home import home
from referee.rules import MalformedError, MatchRule, parse_face

_STATUS = {True: 0, False: 1, None: 3}


def check(
    what: Annotated[list[str], typer.Argument(metavar="CARD CARD | PHOTO", show_default=False)],
    match: Match = None,
    pack: PackName = None,
    weights: Weights = None,
) -> None:
    """Is this a pair? The status is 0 for yes, 1 for no, and 3 if it cannot tell."""
    rule = MatchRule.parse(match or MatchRule.RANK)
    if len(what) == 2:
        opinion = opinion_on([{parse_face(card).code: 1.0} for card in what], rule)
    elif len(what) == 1:
        opinion = _from_photo(Path(what[0]), rule, pack, weights)
    else:
        raise MalformedError(f"give two cards or one photo, not {len(what)} things")
    print(opinion.words, *opinion.other_rules, sep="\n")
    raise typer.Exit(_STATUS[opinion.match])


def _from_photo(path: Path, rule: MatchRule, pack: str | None, weights: Path | None) -> Opinion:
    from referee.play.equipment import Equipment
    from referee.play.pair_check import opinion_on_picture
    from vision.sources.photos import load_photo

    image, settings = load_photo(path).image, pack_settings(pack)
    eyes = Equipment(home(), weights).eyes_for(settings["pack"], settings.get("saved_pack"))
    return opinion_on_picture(image, eyes, settings.get("match", rule))
