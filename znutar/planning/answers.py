"""Each answer to a question in mid-fight, with its odds and its price."""

from game.forecast import odds
from game.forecast.answers import answer_odds
from game.view import View
from znutar.planning.phrases import AWAITED
from znutar.planning.rows import Row, Tone
from znutar.session.forecaster import Forecaster
from znutar.session.odds import ROUGH_TOLERANCE, advised_answer
from znutar.text.presenter import ModulePresenter, Presenter
from znutar.text.stakes import told
from znutar.text.wording import capital

_ASSUMED = "The odds are for the whole fight, if he spends no more and his mates choose as the AI would."


def _odds(view: View, module: ModulePresenter, rough: bool) -> dict[str, list[float]]:
    stakes = module.stakes(view)
    assert stakes
    tests = [stake.happens for stake in (*stakes.outcomes, *stakes.risks)]
    return answer_odds(view, tests, advised_answer, ROUGH_TOLERANCE if rough else odds.TOLERANCE)


def answer_rows(presenter: Presenter, view: View, forecaster: Forecaster) -> list[Row]:
    """It never waits: the prices come at once, and the odds when they are ready."""
    assert view.question
    for module in presenter.modules:
        if stakes := module.stakes(view):
            found, rows, split = forecaster.estimate(_odds, view, module, urgent=True), [], len(stakes.outcomes)
            for choice in view.question.choices:
                outcomes = told(stakes.outcomes, found.value[choice][:split]) if found else [AWAITED]
                risks = told(stakes.risks, found.value[choice][split:]) if found else []
                text = f"{capital(choice)}: {'; '.join(outcomes)}{' (roughly)' * bool(found and found.rough)}"
                rows.append(Row(text, capital("; ".join((stakes.prices[choice], *risks))), tone=Tone.ACCENT))
            return [*rows, Row("", _ASSUMED)]
    return []
