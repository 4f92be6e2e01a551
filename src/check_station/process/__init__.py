"""What any running program needs: threads, worker processes, systemd, memory and certificates."""
