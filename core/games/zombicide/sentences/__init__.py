"""The Zombicide events and quests in words."""
