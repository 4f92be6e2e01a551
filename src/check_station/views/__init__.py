"""What the room and the GM see, and the sentences and sticker instructions in it."""
