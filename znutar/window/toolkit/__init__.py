"""What any screen is built from: the frame loop, colours, type, drawings, sounds and widgets."""
