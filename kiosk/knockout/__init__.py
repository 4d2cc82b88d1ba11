"""A knockout competition, above sittings. Pure and immutable, like the rules, which know nothing of it."""
