"""What is written down: saves, written orders, reports and the wording of events."""
