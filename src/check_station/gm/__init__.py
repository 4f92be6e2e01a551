"""What helps the GM: things that need attention, enrolment, kits and the live files."""
