"""From readings to throws: `account` lists what happened, `match` judges it, and `pending` acts on that."""
