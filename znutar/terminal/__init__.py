"""What every command shares, a rule module's own included: options, printing and questions to the user."""
