"""What a user can ask for, a module a topic. Each declares its `ACTIONS`."""
