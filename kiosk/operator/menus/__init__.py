"""The pages under the operator's main menu."""
