"""Several stations in one game, over MQTT: the two ends, and the broker's files."""
