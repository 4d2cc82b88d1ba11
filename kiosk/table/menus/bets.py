"""A side bet in four choices: its terms, a backer, a layer, and the layer's yes."""

from dataclasses import replace
from functools import partial

from kiosk.rules.games.airships.stakes import AMOUNTS, Offer, bet_offers, fair_stakes
from kiosk.rules.moves import Bet
from kiosk.rules.refusal import counted
from kiosk.rules.state import State
from kiosk.table.context import Context
from kiosk.table.games.texts import percent
from kiosk.table.menus import chips
from kiosk.table.menus.sheets import Decision, Menu, MenuChoice
from kiosk.table.view import Item, Page


def trips(state: State) -> list[str]:
    """Whose next trip can be bet on, the soonest first."""
    if not state.takes_bets or not state.rules.betting or state.player is None:
        return []
    at = state.still_in.index(state.player)
    order = [*state.still_in[at:], *state.still_in[:at]]
    return order[1:] if state.turn.rolls else order


def presets(context: Context, player: str | None = None) -> None:
    state = context.ledger.state
    player = player or trips(state)[0]
    choices = [
        MenuChoice(
            Item(f"Reaches {offer.amount}", _terms(context, offer)), partial(_backer, context, player, offer)
        )
        for offer in bet_offers(state.rules)
    ]
    choices.append(MenuChoice(Item("Your own stakes"), partial(_amount, context, player)))
    if len(trips(state)) > 1:
        choices.append(MenuChoice(Item("Another player's trip"), partial(_whose_trip, context)))
    text = ("These stakes are fair, counting the buys allowed.",)
    context.open(Menu(Page(f"Bet on {player}'s next trip", text, step=(1, 3)), lambda: choices))


def _amount(context: Context, player: str) -> None:
    rules = context.ledger.state.rules
    offers = [fair_stakes(amount, rules) for amount in AMOUNTS]
    choices = [
        MenuChoice(
            Item(f"Reaches {offer.amount}", _chance(context, offer)), partial(_stake, context, player, offer)
        )
        for offer in offers
    ]
    context.open(Menu(Page(f"Bet that {player}'s next trip", step=(1, 3)), lambda: choices))


def _stake(context: Context, player: str, offer: Offer) -> None:
    def chosen(stake: int) -> None:
        _lay(context, player, offer._replace(stake=stake))

    most = context.ledger.state.rules.max_stake
    page = Page("How much says yes?", (f"The house allows 1 to {counted(most, 'chip')}.",), step=(1, 3))
    chips.choose(context, page, chosen, most, (offer.stake, "suggested"))


def _lay(context: Context, player: str, offer: Offer) -> None:
    def chosen(lay: int) -> None:
        _backer(context, player, offer._replace(lay=lay))

    most = context.ledger.state.rules.max_stake
    fairest = min(most, max(1, round(offer.stake * (1 - offer.chance) / offer.chance)))
    page = Page("How much says no?", (f"Against {counted(offer.stake, 'chip')} on yes.",), step=(1, 3))
    chips.choose(context, page, chosen, most, (fairest, "fairest"))


def _chance(context: Context, offer: Offer) -> str:
    return percent(offer.chance) if context.options.hints else ""


def _terms(context: Context, offer: Offer) -> str:
    chance = _chance(context, offer)
    return f"stake {offer.stake} to win {offer.lay}" + f" ({chance})" * bool(chance)


def _person(context: Context, name: str) -> Item:
    return Item(name, colour=context.ledger.colours[name])


def _whose_trip(context: Context) -> None:
    def choose(name: str) -> None:
        context.back()
        context.back()
        presets(context, name)

    choices = [
        MenuChoice(_person(context, name), partial(choose, name)) for name in trips(context.ledger.state)
    ]
    context.open(Menu(Page("Whose trip?"), lambda: choices))


def _layers(state: State, bet: Bet) -> list[str]:
    return [name for name in state.seats if name not in (bet.backer, bet.player)]


def _backer(context: Context, player: str, offer: Offer) -> None:
    state = context.ledger.state
    bets = [Bet(name, "", player, offer.amount, offer.stake, offer.lay) for name in state.seats]
    choices = [
        MenuChoice(_person(context, bet.backer), partial(_layer, context, bet))
        for bet in bets
        if _layers(state, bet)
    ]
    text = (f"They put up {counted(offer.stake, 'chip')} that {player} reaches {offer.amount}.",)
    context.open(Menu(Page("Who bets on it?", text, step=(2, 3)), lambda: choices))


def _layer(context: Context, bet: Bet) -> None:
    choices = [
        MenuChoice(_person(context, name), partial(_confirm, context, replace(bet, layer=name)))
        for name in _layers(context.ledger.state, bet)
    ]
    text = (f"They put up {counted(bet.lay, 'chip')} that {bet.player} falls short of {bet.amount}.",)
    context.open(Menu(Page("Who bets against?", text, step=(3, 3)), lambda: choices))


def _confirm(context: Context, bet: Bet) -> None:
    def place() -> None:
        context.close()
        context.ledger.play(bet)

    text = (
        f"If {bet.player}'s next trip reaches {bet.amount}, you pay {bet.backer} {bet.lay}.",
        f"If it falls short, {bet.backer} pays you {bet.stake}.",
    )
    page = Page(f"{bet.layer}, do you take the bet?", text)
    context.open(Decision(page, ("No bet", context.close), ("Take the bet", place)))
