"""Play by post: from the text of an email to a played turn, and its report. docs/players/mail.md is the reference."""
