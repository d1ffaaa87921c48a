"""The rules, learned by doing."""
