"""What each operation is asked. Command options, their checks and the command reference are derived from these."""
