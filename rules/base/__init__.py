"""What everything else is made of: values, refusals, die codes, difficulty levels and switches."""
