"""The rulebook as pure functions: frozen values in, entries out. No I/O, clock or dice."""
