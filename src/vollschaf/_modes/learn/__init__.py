"""Teaches the rules in small steps that the player tries out."""
