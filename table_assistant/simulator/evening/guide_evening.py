"""An evening acted out: what the players lay and move in view, and what the host presses, step by step."""

import random
from collections.abc import Callable, Sequence
from dataclasses import replace

from table_assistant.core.inputs import Press
from table_assistant.core.language import _
from table_assistant.core.money import money
from table_assistant.core.names import COMPANIES, price_space
from table_assistant.rules import market
from table_assistant.rules.events import Bid, BondsBought, DiceRolled, InvestorKept, PairRevealed
from table_assistant.rules.phases import Phase
from table_assistant.rules.scoring import score
from table_assistant.screens.screen import Screen
from table_assistant.screens.wording import card_played, company_name, investor_name
from table_assistant.simulator.evening.counting import count_holdings
from table_assistant.simulator.evening.host import DemoSteps, Host
from table_assistant.simulator.evening.script import PlayedPhase, Slip, is_quiet, plan_slips, play_ahead
from table_assistant.simulator.evening.stage import DemoStep, Stage
from table_assistant.simulator.game.happenings import ActionPlayed, PilesBuilt, Sold
from table_assistant.simulator.game.table import Table
from table_assistant.simulator.view import layout


def in_one_go(steps: Sequence[DemoStep]) -> DemoSteps:
    """Changes that need no press in between. In a hurry, only slips and the middle and last ones are seen."""
    for index, step in enumerate(steps, 1):
        yield replace(step, passing=not step.slip and index not in (len(steps) // 2, len(steps)))


class Evening:
    """A method a phase. Each begins with the assistant in that phase, and leaves it in the next."""

    def __init__(self, table: Table, look: Callable[[], Screen], seed: int) -> None:
        self.table, self.setup = table, table.setup
        self.rng = random.Random(f"evening {seed}")
        self.stage = Stage(self.setup.side, self.rng)
        self.host = Host(self.stage, look)
        self.played_phases = play_ahead(table)
        self.plan = plan_slips(self.played_phases, self.rng)
        self.round = 1

    def steps(self) -> DemoSteps:
        phases: dict[Phase, Callable[[PlayedPhase], DemoSteps]] = {
            Phase.INVESTORS: self.investors,
            Phase.SETUP: self.set_up,
            Phase.BONDS: self.bonds,
            Phase.DICE: self.roll,
            Phase.INFORMATION: self.information,
            Phase.SUPPLY: self.supply,
            Phase.DEMAND: self.demand,
            Phase.ACTION: self.action,
            Phase.SELLING: self.selling,
            Phase.MOVEMENT: self.movement,
            Phase.ROUND_END: self.round_end,
            Phase.COUNT: self.count,
        }
        yield self.step(_("The board is on the table, and the camera has been taught it."))
        yield from self.host.start_game(self.setup)
        for recorded in self.played_phases:
            self.round = recorded.before.round_number
            yield from phases[recorded.phase](recorded)
        yield from self.finale()

    def slips(self, slip: Slip) -> bool:
        return self.plan.get(slip) == self.round

    def step(self, caption: str, player: int = 0, slip: Slip | None = None, **fields: object) -> DemoStep:
        """Ends a change to the stage. The caption may use {player}."""
        who = self.setup.players[player]
        return self.stage.step(caption.format(player=who.name, **fields), who.colour, slip=slip)

    def investors(self, recorded: PlayedPhase) -> DemoSteps:
        for kept in sorted(
            recorded.of(InvestorKept), key=lambda kept: recorded.before.turn_order.index(kept.player)
        ):
            player = self.setup.players[kept.player].name
            caption = _("{player} takes {investor}.").format(player=player, investor=investor_name(kept.name))
            yield from self.host.choose(kept.name, caption)
            if self.host.screen.name == "investor_bid":
                yield from self.host.choose(str(kept.bid), caption)

    def set_up(self, recorded: PlayedPhase) -> DemoSteps:
        self.stage.put_round_marker(self.setup.rounds - 1)
        for company, space in recorded.before.spaces.items():
            self.stage.put_marker(company, space)
        yield self.step(_("The markers go on their starts, and everybody takes cash and a share."))
        yield from self.host.go_on("setup", _("The table is ready."))

    def bonds(self, recorded: PlayedPhase) -> DemoSteps:
        self.host.expect("bonds")
        for bought in recorded.of(BondsBought):
            player = self.setup.players[bought.player].name
            caption = _("{player} buys bonds: {count}.").format(player=player, count=bought.count)
            yield from self.host.point_at(f"player:{bought.player}", caption, counts=False)
            for _bond in range(bought.count):
                yield from self.host.press(Press.NEXT, caption, counts=False)
        caption = _("Nobody else wants bonds.") if recorded.happenings else _("Nobody wants bonds.")
        yield from self.host.point_at("done", caption, counts=False)
        yield from self.host.go_on("bonds", caption)

    def roll(self, recorded: PlayedPhase) -> DemoSteps:
        (rolled,) = recorded.of(DiceRolled)
        listed = [row.key for row in self.host.screen.rows]
        for value in sorted(rolled.values, key=listed.index):
            yield from self.host.choose(
                value, _("The dice show {values}.").format(values="  ".join(rolled.values))
            )

    def information(self, recorded: PlayedPhase) -> DemoSteps:
        dealer = recorded.before.turn_order[0]
        if self.stage.cards:
            yield self.step(_("The assistant will not read the old pairs as new ones."), slip=Slip.CARDS_LEFT)
            self.stage.clear_cards()
            yield self.step(_("{player} gathers the old pairs at last."), dealer)
        for pair in recorded.of(PairRevealed):
            self.stage.lay(layout.pair_cards(2, pair.company, pair.forecast))
        yield self.step(_("{player} deals the forecasts."), dealer)
        if self.slips(Slip.LAMP):
            self.stage.switch_lamp_on()
            yield self.step(_("It is getting dark, and the light changes."), slip=Slip.LAMP)
        yield from self.host.go_on("information", _("Everybody has seen their secret forecast."))

    def supply(self, recorded: PlayedPhase) -> DemoSteps:
        (built,) = recorded.of(PilesBuilt)
        self.stage.clear_cards()
        for number, pile in enumerate(built.piles, 1):
            self.stage.lay(layout.pile_cards(number, [card.visible for card in pile]))
        built_up = self.step(_("The players build the piles, some cards face up and some face down."))
        yield replace(built_up, passing=not self.setup.ledger)
        if self.slips(Slip.MUG):
            company = self.rng.choice(COMPANIES[:-1])  # on the last tower it would hide bids too
            self.stage.put_mug(price_space(company, self.stage.markers[company]))
            yield self.step(_("Only what the mug covers is in doubt."), slip=Slip.MUG)

    def demand(self, recorded: PlayedPhase) -> DemoSteps:
        yield from self.bidding(recorded)
        self.stage.clear_cards()
        self.stage.clear_meeples()
        self.stage.put_mug(None)
        yield replace(self.step(_("Everybody pays and takes their pile.")), passing=not self.setup.ledger)
        yield from self.host.go_on("demand", _("On to Action."))

    def bidding(self, recorded: PlayedPhase) -> DemoSteps:
        def place(bid: Bid) -> DemoStep:
            self.stage.put_meeple(self.setup.players[bid.player].colour, bid.pile, bid.amount)
            caption = _("{player} bids {bid} for pile {pile}.")
            return self.step(caption, bid.player, bid=money(bid.amount), pile=bid.pile)

        yield from in_one_go([place(bid) for bid in recorded.of(Bid)])
        if self.slips(Slip.BUMP):
            self.stage.bump()
            yield self.step(_("The assistant finds the board again by itself."), slip=Slip.BUMP)

    def action(self, recorded: PlayedPhase) -> DemoSteps:
        yield from self.play_actions(recorded)
        self.host.check_prices(recorded.after.prices)
        if not self.slips(Slip.FORGOT_NEXT):
            yield from self.host.go_on("action", _("Every Boom and Bust has been played."))

    def play_actions(self, recorded: PlayedPhase) -> DemoSteps:
        played = recorded.of(ActionPlayed)
        if self.slips(Slip.TWO_AT_ONCE) and is_quiet(recorded.after, recorded.after.round):
            yield from self._play(played[:2])
            played = played[2:]
        for one in played:
            yield from self._play([one])

    def _play(self, played: Sequence[ActionPlayed]) -> DemoSteps:
        starts, tracks = dict(self.stage.markers), self.setup.tracks
        for move in (one.move for one in played):
            self.stage.put_marker(
                move.company,
                market.move(tracks[move.company], self.stage.markers[move.company], move.steps).end,
            )
        first = played[0]
        if len(played) > 1:
            yield self.step(
                _("The assistant explains each marker by the shortest story."), first.player, Slip.TWO_AT_ONCE
            )
        else:
            card, company = card_played(first.move.steps, self.setup.rules), company_name(first.move.company)
            yield self.step(
                _("{player} plays on {company}: {card}."), first.player, card=card, company=company
            )
        for _question in played:
            if company_asked := self.host.asked_about():
                moves = [one.move.steps for one in played if one.move.company == company_asked]
                yield from self.host.tell_story(tracks[company_asked], starts[company_asked], moves)

    def selling(self, recorded: PlayedPhase) -> DemoSteps:
        for sold in recorded.of(Sold):
            if sold.sales:
                yield self.step(
                    _("{player} sells shares for {dollars}."), sold.player, dollars=money(sold.dollars)
                )
        yield from self.move_early(recorded)
        if not self.slips(Slip.FORGOT_NEXT):
            yield from self.host.go_on("selling", _("Nobody else sells."))

    def move_early(self, recorded: PlayedPhase) -> DemoSteps:
        if not self.slips(Slip.EARLY_MARKER):
            return
        game = self.table.game
        targets = game.after_movement(game.rounds[self.round - 1])
        for company in [c for c in COMPANIES if targets[c] != self.stage.markers[c]][:1]:
            self.stage.put_marker(company, targets[company])
            caption = _("{player} cannot wait, and moves {company} for its forecast.")
            yield self.step(
                caption, self.rng.choice(self.setup.seats), Slip.EARLY_MARKER, company=company_name(company)
            )
            self.host.check_prices(recorded.after.prices)

    def movement(self, recorded: PlayedPhase) -> DemoSteps:
        pairs, targets = recorded.of(PairRevealed), recorded.after.spaces
        moving = [pair for pair in pairs if targets[pair.company] != self.stage.markers[pair.company]]
        unseen = [pair for pair in moving if not pair.public][-2:] if self.slips(Slip.OUT_OF_VIEW) else []
        shown = [pair for pair in pairs if pair not in unseen]
        together = self.slips(Slip.FORGOT_NEXT) or self.slips(Slip.TWO_AT_ONCE) or self.rng.random() < 0.6
        if together:
            yield from self._lay_pairs(shown)
        if self.slips(Slip.TWO_AT_ONCE):
            hasty, moving = moving[1:3], moving[:1] + moving[3:]
            for pair in hasty:
                self.stage.put_marker(pair.company, targets[pair.company])
            yield self.step(_("Each marker is checked against its own forecast."), slip=Slip.TWO_AT_ONCE)
        series: list[DemoStep] = []
        for pair in shown:
            if not together:
                series += self._lay_pairs([pair])
            if pair in moving:
                series += self._follow(pair.company, targets[pair.company], first=pair is moving[0])
        yield from in_one_go(series)
        for pair in unseen:
            self.stage.put_marker(pair.company, targets[pair.company])
            caption = _("A player calls out {forecast} for {company}, and keeps the cards in hand.")
            yield self.step(
                caption, slip=Slip.OUT_OF_VIEW, forecast=pair.forecast, company=company_name(pair.company)
            )
            yield from self.host.enter_pair(pair)

    def _lay_pairs(self, pairs: Sequence[PairRevealed]) -> DemoSteps:
        for pair in pairs:
            self.stage.lay(layout.pair_cards(len(self.stage.cards) // 2, pair.company, pair.forecast))
        if self.slips(Slip.FORGOT_NEXT):
            yield self.step(
                _("The pairs are revealed, but the screen is two phases behind."), slip=Slip.FORGOT_NEXT
            )
            yield from self.host.go_on("catch_up", _("One press catches up."))
        elif len(pairs) > 1:
            yield self.step(_("The pairs are laid down together."))
        else:
            caption = _("A pair is revealed: {forecast} for {company}.")
            yield self.step(caption, forecast=pairs[0].forecast, company=company_name(pairs[0].company))

    def _follow(self, company: str, target: int, *, first: bool) -> DemoSteps:
        track, mover = self.setup.tracks[company], self.rng.choice(self.setup.seats)
        if first and self.slips(Slip.WRONG_SPACE):
            others = set(range(1, len(track.prices) + 1)) - {self.stage.markers[company], target}
            self.stage.put_marker(company, min(others, key=lambda space: abs(space - target)))
            yield self.step(_("{player} miscounts, and the assistant says so."), mover, Slip.WRONG_SPACE)
        self.stage.put_marker(company, target)
        caption = _("{player} moves {company} to {price}.")
        yield self.step(caption, mover, company=company_name(company), price=money(track.price(target)))

    def round_end(self, recorded: PlayedPhase) -> DemoSteps:
        yield from self.host.leave_movement()
        self.host.check_prices(recorded.after.prices)
        if not recorded.after.last_round:
            self.stage.put_round_marker(self.setup.rounds - self.round - 1)
        if not self.slips(Slip.CARDS_LEFT):
            self.stage.clear_cards()
        yield self.step(_("The round is over, and the bank pays what it owes."))
        yield from self.host.go_on("round_end", _("The host presses on."))

    def count(self, recorded: PlayedPhase) -> DemoSteps:
        yield from count_holdings(self.table, self.stage, self.host)

    def finale(self) -> DemoSteps:
        caption = _("The score is revealed, step by step.")
        yield from self.host.page_on(lambda screen: screen.name == "winner", caption)
        result = score(self.table.sheet, self.setup.rules)
        self.host.check_totals({line.name: line.total for line in result.scores})
        caption = _("The players look back over the game.")
        yield from self.host.page_on(lambda screen: screen.buttons.next == _("What next?"), caption)
