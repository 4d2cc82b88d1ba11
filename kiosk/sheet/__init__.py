"""Pages to print: faces to stick on blank dice, and a card of rules for each game."""
