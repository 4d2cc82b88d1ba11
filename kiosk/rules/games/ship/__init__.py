"""Ship, Captain, and Crew."""
