"""What lasts: campaigns, seats, characters, craft and their gear."""
