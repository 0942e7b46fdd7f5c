"""Files that the program keeps: saves, character sheets and settings, all written so that a crash loses nothing."""
