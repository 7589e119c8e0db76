"""What every part of the game uses: turns, initiative, skills, armour, charts and ranges."""
