"""The league: standings, nights, seasons, records and regulars, worked out from the log and kept in it."""
