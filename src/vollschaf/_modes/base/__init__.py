"""What all modes are made of."""
