"""Files that the program keeps: saves, sheets, settings and progress, all written so that a crash loses nothing."""
