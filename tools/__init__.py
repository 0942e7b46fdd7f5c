"""Scripts that make the data and the pictures which the project ships."""
