"""`similar.html`: the pairs, side by side."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from autograder.gradebook.standing import Standing
from autograder.grading.results import Result, Rubric
from autograder.reports.listing import Excerpt, Listing
from autograder.reports.pages import Page
from autograder.reports.similar.fingerprints import answers_in
from autograder.reports.similar.pairs import Index, Match, Pair

_PAGE = Page("similar.html", "staff.css", "similar.css", "code.js", "similar.js")
SIDE_BY_SIDE = 100  # pairs; the rest are only listed


class Lead(NamedTuple):
    pair: Pair
    teams: tuple[list[Standing], list[Standing]]


class Comparison:
    """Holds no code: `result` is asked again for the few submissions that are shown."""

    def __init__(
        self, standings: Iterable[Standing], result: Callable[[Standing], Result | None]
    ) -> None:
        self._result = result
        teams: dict[tuple[str, str], list[Standing]] = {}
        for standing in standings:
            teams.setdefault((standing.entry, standing.digest), []).append(standing)
        self._index, compared = Index(), []
        for team in teams.values():
            if (found := result(team[0])) and any(not mark.unwritten for mark in found.marks):
                self._index.add(found)
                compared.append(team)
        self.size = len(compared)
        self.leads = [Lead(p, (compared[p.first], compared[p.second])) for p in self._index.pairs()]

    def page(self, rubric: Rubric) -> str:
        return _PAGE.render(
            rubric=rubric,
            size=self.size,
            leads=self.leads,
            uncommon=self._index.uncommon,
            threshold=self._index.threshold,
            shown=SIDE_BY_SIDE,
            excerpts=self._excerpts,
        )

    def _excerpts(self, team: list[Standing], matches: list[Match]) -> list[list[Excerpt]]:
        """One side's code for each match, with the shared lines marked."""
        result = self._result(team[0]) or Result()
        answers, listing, excerpts = answers_in(result), Listing(result), []
        for match in matches:
            answer = answers[match.question]
            shared = {line for part in match.shared for line in answer.parts[part]}
            excerpts.append(
                listing.excerpts(answer.spans, answer.lines if match.same_code else shared)
            )
        return excerpts
