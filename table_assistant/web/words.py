"""The pages' own words, which are sent in the phone's language."""

from table_assistant.core.language import N_, _, translated

WORDS = {
    "title": N_("Table Assistant"),
    "table": N_("Table"),
    "seat": N_("My seat"),
    "results": N_("Results"),
    "more": N_("Extras"),
    "add": N_("More"),
    "reconnecting": N_("Looking for the table…"),
    "gone": N_("This address is no longer in use. Scan the table's code again."),
    "which_seat": N_("Which seat is yours?"),
    "no_game": N_("No game is open"),
    "open_game": N_("Start or resume one on the Table tab. If you had a seat, it is kept for you."),
    "taken": N_("Has a phone"),
    "leave": N_("Give up this seat"),
    "sure": N_("Touch again if you are sure"),
    "first": N_("First player"),
    "back": N_("BACK"),
    "up": N_("UP"),
    "down": N_("DOWN"),
    "next": N_("NEXT"),
    "ok": N_("OK"),
    "less": N_("Less"),
    "save": N_("Save the result"),
    "png": N_("As a picture"),
    "csv": N_("As a CSV table"),
    "json": N_("As JSON"),
    "league": N_("The league"),
    "provisional": N_("provisional"),
    "streak": N_("Most wins in a row"),
    "records": N_("Records"),
    "bg_stats": N_("Log in BG Stats"),
    "all_games": N_("All games as a CSV table"),
    "past": N_("Past games"),
    "no_results": N_("No game has been finished yet."),
    "games": N_("Games"),
    "wins": N_("Wins"),
    "average": N_("Average"),
    "best": N_("Best"),
    "meeting": N_("ahead {ahead} · behind {behind} · level {level}"),
    "language": N_("Language"),
    "rules": N_("Rules help"),
    "host": N_("For the host"),
    "host_note": N_("Each of these must be allowed on the table's screen."),
    "teach": N_("Teach from photos"),
    "backup": N_("Download a backup"),
    "restore": N_("Restore a backup"),
    "asking": N_("Say Yes on the table's screen, if it shows this code."),
    "busy": N_("The table is busy. Please try again in a moment."),
    "earlier": N_("Earlier games"),
    "keep": N_(
        "Chrome may say that the file cannot be downloaded securely, because the table has no certificate. "
        "Choose Keep, there or in its list of downloads."
    ),
    "working": N_("One moment…"),
    "failed": N_("That did not work. Please try again."),
    "no_photo": N_("That file is no photo that this browser can open."),
    "look_at_table": N_("Look at the table's screen"),
}


def words(language: str) -> dict[str, str]:
    return {key: translated(_(text), language) for key, text in WORDS.items()}
