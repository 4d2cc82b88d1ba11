"""What the play screen says and what the two buttons do: in a `turn`, and about unscored dice."""
