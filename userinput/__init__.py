"""Reading what people write: their files, their text, and the errors that say what is wrong with it."""
