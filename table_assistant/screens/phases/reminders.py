"""What each investor may or must do, said in the right phase."""

from table_assistant.core.language import N_, _
from table_assistant.rules.game import Game
from table_assistant.rules.tables import DECLARED_DIVIDEND
from table_assistant.screens.wording import money, name_of

ABILITIES = {
    "receives_fees": N_("{player} receives fees instead of paying them."),
    "nudges_price": N_("{player} may move one marker one space."),
    "pays_less": N_("{player} pays the space below the bid."),
    "declares_dividend": N_("{player} may have one company pay {dividend} a share to all."),
    "sells_higher": N_("{player} gets {sale_bonus} more a share."),
    "moves_card": N_("{player} may then move one card to another pile."),
    "peeks_at_pair": N_("{player} may look at one other pair this round."),
    "hides_both": N_("{player} may place both cards face down."),
    "peeks_at_pile": N_("{player} may then look through one pile."),
    "blocks_bid": N_("{player} blocks the space above their bid."),
    "earns_variety": N_("{player} takes {variety_bonus} for each company held."),
}


def reminders(game: Game) -> list[str]:
    rules, told = game.rules, []
    for kept in game.investors:
        investor, player = rules.investor(kept.name), name_of(game, kept.player)
        if investor.phase != game.phase.value:
            continue
        if investor.reminder:
            told.append(f"{player}: {investor.reminder}")
        elif investor.ability in ABILITIES:
            told.append(
                _(ABILITIES[investor.ability]).format(
                    player=player,
                    dividend=money(DECLARED_DIVIDEND),
                    sale_bonus=money(rules.sale_bonus),
                    variety_bonus=money(rules.variety_bonus),
                )
            )
    return told
