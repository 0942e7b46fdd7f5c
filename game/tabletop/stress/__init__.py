"""Pools that look for sixes, with pushing, stress and panic. After Free League's ALIEN roleplaying game."""
