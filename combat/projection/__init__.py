"""What each viewer may see. Every page, push, question and preview passes through here."""
