"""The textbook's alpha-beta, recorded and then told: as text, as a picture, and step by step."""
